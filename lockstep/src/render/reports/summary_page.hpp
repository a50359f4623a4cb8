#pragma once

#include "lockstep/src/campaign/summary.hpp"

#include <string>
#include <string_view>

namespace lockstep::detail {

// One self-contained page, without scripts.
std::string summary_page(const Summary& summary, std::string_view program);

}  // namespace lockstep::detail
