#pragma once

#include "bench/properties/challenge.hpp"

// Each of these does what a GoogleTest run does: the cases run in a worker.

namespace challenge {

// The evaluations include those that confirm the failure, before and after shrinking.
Result search_with_lockstep(const Task& task, std::uint64_t seed);

// Both run passing cases, and give the number of cases or of elements.
std::uint64_t lockstep_pairs(std::uint64_t cases);
std::uint64_t lockstep_pairs_by_call(std::uint64_t cases);
std::uint64_t lockstep_elements(std::uint64_t cases);

// Each finds and shrinks a failure that needs two of 20,000 values, and gives its report.
std::string shrink_long_property();
std::string shrink_long_game(bool length_is_fixed);

}  // namespace challenge
