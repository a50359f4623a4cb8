#pragma once

#include "lockstep/src/campaign/summary.hpp"

#include <string>

namespace lockstep::detail {

// The rate, the coverage and the edges, over the campaign's running time.
std::string plots_html(const Summary& summary);

}  // namespace lockstep::detail
