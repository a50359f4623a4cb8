#pragma once

#include <lockstep/detail/simulation.hpp>

#include "lockstep/src/check/problem/problem.hpp"
#include "lockstep/src/check/programs/program_under_test.hpp"

namespace lockstep::detail {

// Decides whether a failure is the program's own fault.
struct Judge {
    // What is right is said by a game, or else by a problem. The other is null.
    const Simulation* game;
    const Problem* problem;
    ProgramUnderTest& program;
    Executor oracle;  // runs no program
    Executor executor = program.executor(oracle, program.limits.timeout);

    // Samples alone say nothing about any other input.
    bool can_judge_any_input() const;

    // Both throw if the fault is the game's or a helper's.
    void require_programs_fault(const Task& task, const Outcome& outcome) const;
    void require_fair_text(Finding& finding) const;

    // Whether the finding survives being run again. It is marked if it is flaky.
    bool upholds(Finding& finding) const;
};

bool is_undefined(const Finding& finding);

}  // namespace lockstep::detail
