#pragma once

#include "lockstep/src/search/blame.hpp"

// Running a finding again.
namespace lockstep::detail {

// The checks that can show the finding, and no others.
CheckPlan plan_to_find(const SubjectInfo& info, const Finding& finding);

// The outcome's failure that is the finding's bug, or null.
const Failure* same_failure(const SubjectInfo& info, const Outcome& outcome,
                            const Finding& finding);

// The executor, trying each case often enough for the finding to show.
Executor persistent(Executor executor, const Finding& finding);

// Sets `text_is_exact`, and warns if it is not.
void check_text_form(const Executor& executor, Finding& finding);

struct Confirming {
    Budget runs{1};
    std::function<void(const Outcome&)> inspect{};  // sees each run first
    bool measures = false;                          // how often it fails, where runs are cheap
};

// Runs the finding's input in a fresh process, and keeps what that draws and prints. If it needs
// the cases before it, they become its input. The verdict is Failed only if every run fails alike.
Verdict confirm(const Executor& executor, Finding& finding, Confirming how = {});

// Runs its input again and again, and sets its rate if any of those fail.
void measure_rate(const Executor& executor, Finding& finding);

// Sets the status of a finding from an earlier build. If it no longer fails, this returns any other
// way in which its inputs do. Throws Breakdown if they can no longer be checked.
std::vector<Finding> reassess(const Executor& executor, Finding& finding);

}  // namespace lockstep::detail
