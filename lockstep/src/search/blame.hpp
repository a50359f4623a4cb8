#pragma once

#include "lockstep/src/guide/known_failures.hpp"
#include "lockstep/src/search/search.hpp"

#include <functional>
#include <optional>
#include <vector>

// From a failed outcome to findings: whose fault it is, and on which input. Whatever runs cases
// here throws Breakdown if the fault is not an engine's, but a generator's, a printer's or a
// check's.

namespace lockstep::detail {

// It only builds and prints cases.
Executor without_running(Executor executor);

// Every check, of one engine or of the oracle alone.
CheckPlan plan_for(EngineId engine);

// One case of the task, alone. If it kills its worker, the oracle and each engine run by
// themselves, so the right one is named and the others are still checked.
Outcome examine(const Executor& executor, Task task, std::uint64_t index = 0);

// One for each engine that failed. If the oracle failed, nothing can be said of the others.
std::vector<Finding> findings_in(const Executor& executor, const Outcome& outcome);

// The same for a search's outcome, whose worker may have been spoilt by earlier cases. It completes
// the outcome's tally. A kill from outside gives no finding, unless it happens again.
std::vector<Finding> investigate(const Executor& executor, Task task, Outcome& outcome);

// The known bug that a death repeats, if a sanitizer's report has told which. That spares the runs
// of `investigate`, and completes the tally as it does.
const KnownFailure* repeated_report(const Executor& executor, Task task, Outcome& outcome);

// Plays the finding's history again, and gives the first finding of it that is `wanted`.
std::optional<Finding> replay_history(const Executor& executor, const Finding& finding,
                                      const std::vector<EngineId>& engines,
                                      const std::function<bool(const Finding&)>& wanted);

struct FirstFailure {
    std::uint64_t index;
    Finding finding;  // neither confirmed nor shrunk
};

std::optional<FirstFailure> find_first_failure(
    const Lane& lane, Budget& budget, std::size_t jobs = 1,
    const std::function<void()>& on_wait = {},
    const std::function<void(const Outcome&)>& on_pass = {});

// Throws Breakdown, with all that is known of the outcome's case.
[[noreturn]] void break_down(const Executor& executor, Task task, const Outcome& outcome);

}  // namespace lockstep::detail
