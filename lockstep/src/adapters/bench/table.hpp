#pragma once

#include "lockstep/src/adapters/bench/results.hpp"

#include <string>

namespace lockstep::detail::bench {

// "AMD EPYC; bitboard is bitboard-avx2; median of 7 interleaved repetitions"
std::string conditions_text(const Results& results);

// A row for each workload, and a column for each engine.
std::string results_table(const Results& results);

}  // namespace lockstep::detail::bench
