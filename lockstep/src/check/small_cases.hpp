#pragma once

#include <lockstep/detail/simulation.hpp>

#include "lockstep/src/execute/executor.hpp"

// The oracle plays a small case a thousand times faster than a program starts, so it can afford to
// look at tens of thousands. After `time`, both of these make do with those that they have.
namespace lockstep::detail {

// Shows `visit` up to `count` cases whose text is short, from the generators that aim at small or
// rare ones. Call it only in an executor.
void for_each_small_case(const Subject& game, std::uint64_t seed, std::size_t count, Seconds time,
                         const std::function<void(const Case&, Input)>& visit);

struct SolvedCases {
    std::vector<Input> inputs;
    std::vector<std::string> answers;
};

// The smallest first.
SolvedCases solved_small_cases(const Simulation& game, const Executor& oracle, std::uint64_t seed,
                               Seconds time);

// The few hundred that show the most combinations of three traits, the most telling first.
std::vector<Input> covering_set(const Simulation& game, const Executor& oracle, std::uint64_t seed,
                                Seconds time);

}  // namespace lockstep::detail
