#pragma once

#include "lockstep/src/execute/program_under_test.hpp"
#include "lockstep/src/problem/problem.hpp"
#include "lockstep/src/search/search.hpp"

namespace lockstep::detail {

// Decides whether a failure is the program's own fault.
struct Judge {
    // `game` is the game's own executor. `stand_in` is the problem that stands for the game, if
    // any.
    Judge(Executor game, ProgramUnderTest& under_test, const Problem* stand_in);

    // Samples alone say nothing about any other input.
    bool can_judge_any_input() const;

    // Both throw if the fault is the game's or a helper's.
    void require_programs_fault(const Task& task, const Outcome& outcome) const;
    void require_fair_text(Finding& finding) const;

    // Runs it again, and marks it if it is flaky. False if only the machine was at fault.
    bool confirm(Finding& finding) const;

    ProgramUnderTest& program;
    const Problem* problem;
    Executor oracle;
    Executor executor;  // runs the program too
};

bool is_undefined(const Finding& finding);

}  // namespace lockstep::detail
