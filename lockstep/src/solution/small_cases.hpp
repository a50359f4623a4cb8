#pragma once

#include "lockstep/src/execute/executor.hpp"

#include <functional>

namespace lockstep::detail {

// Shows `visit` up to `count` cases whose text is short, from the generators that aim at small or
// rare ones. It gives up after `time`. Call it only in an executor.
void for_each_small_case(const ErasedGame& game, std::uint64_t seed, std::size_t count,
                         Seconds time,
                         const std::function<void(const AnyCase&, std::string text)>& visit);

struct SolvedCases {
    std::vector<TestCase> inputs;  // the smallest first
    std::vector<std::string> answers;
};

SolvedCases solved_small_cases(const Executor& executor, std::uint64_t seed, Seconds time);

}  // namespace lockstep::detail
