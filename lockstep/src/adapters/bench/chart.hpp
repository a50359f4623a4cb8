#pragma once

#include "lockstep/src/adapters/bench/results.hpp"

#include <string>

namespace lockstep::detail::bench {

// An SVG image: bars for the ratios, then time against N for each game with `size:N` workloads.
std::string chart_svg(const Results& results);

}  // namespace lockstep::detail::bench
