#pragma once

#include "lockstep/src/search/blame.hpp"

#include <vector>

// Running a finding again.

namespace lockstep::detail {

// The checks that can show the finding, and no others.
CheckPlan plan_to_find(const GameInfo& game, const Finding& finding);

// The outcome's failure that is the finding's bug, or null.
const Failure* same_failure(const GameInfo& game, const Outcome& outcome, const Finding& finding);

// Plays one input in a fresh process, and draws what went wrong. A property's outcome has the input
// as it was drawn: its values, and its choices.
Outcome run_illustrated(const Executor& executor, const TestCase& input, CheckPlan plan);

// Sets `text_is_exact`, and warns if it is not.
void check_text_form(const Executor& executor, Finding& finding);

// Plays the finding's input in a fresh process, and keeps what that draws and prints. If it needs
// the cases before it, they become its input. False if it does not fail.
bool confirm(const Executor& executor, Finding& finding);

// Sets the status of a finding from an earlier build. If it no longer fails, this returns any other
// way in which its inputs do.
std::vector<Finding> reassess(const Executor& executor, Finding& finding);

}  // namespace lockstep::detail
