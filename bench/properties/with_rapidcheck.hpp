#pragma once

#include "bench/properties/challenge.hpp"

namespace challenge {

// Searches from a seed, and shrinks what it finds.
using Search = std::function<Result(std::uint64_t seed)>;

// In the order of lockstep_tasks(), with RapidCheck's stock generators and shrinking.
std::vector<Search> rapidcheck_searches();

// RapidCheck reads its settings once, so each timed run has this many cases.
inline constexpr std::uint64_t timed_cases = 300'000;

// Both run passing cases, and give the number of cases or of elements.
std::uint64_t rapidcheck_pairs();
std::uint64_t rapidcheck_elements();

}  // namespace challenge
