#pragma once

#include "bench/shrinking_challenge.hpp"

namespace challenge {

// Searches from a seed, and shrinks what it finds.
using Search = std::function<Result(std::uint64_t seed)>;

// In the order of lockstep_tasks(), with RapidCheck's stock generators and shrinking.
std::vector<Search> rapidcheck_searches();

}  // namespace challenge
