#include "lockstep/src/solution/judge.hpp"

#include "lockstep/src/search/blame.hpp"
#include "lockstep/src/search/confirm.hpp"

#include <csignal>
#include <utility>

namespace lockstep::detail {
namespace {

// A busy or exhausted machine can do these to a correct program.
bool may_be_the_machine(const RunResult& run) {
    return run.ending == Ending::out_of_time || run.ending == Ending::out_of_memory ||
           (run.ending == Ending::signalled && run.code == SIGKILL);
}

}  // namespace

bool is_undefined(const Finding& finding) {
    return finding.property == verdict::undefined_behaviour;
}

Judge::Judge(Executor game, ProgramUnderTest& under_test, const Problem* stand_in)
    : program(under_test), problem(stand_in), oracle(std::move(game)), executor(oracle) {
    oracle.limits.timeout = program.limits.timeout;
    executor.program = &program;
    executor.limits = program.limits;
}

bool Judge::can_judge_any_input() const {
    return problem == nullptr || problem->has_reference() || program.checker;
}

void Judge::require_programs_fault(const Task& task, const Outcome& outcome) const {
    throw_if_helper_failed(outcome.failures.front());
    if (outcome.failures.front().actor.role != Role::program) break_down(oracle, task, outcome);
}

// The program sees only the text, so a text that is another case must not count against it.
void Judge::require_fair_text(Finding& finding) const {
    // A generator with randomness of its own would make another input each time.
    if (problem != nullptr) finding.input.make = {};
    check_text_form(oracle, finding);
    if (finding.text_is_exact || !finding.run.succeeded()) return;
    const Outcome read = run_alone(oracle, {source_of(*oracle.game, {finding.input.text})});
    if (read.died || !program.answers(finding.run, read.answer)) return;
    throw std::runtime_error(finding.game + ": " + finding.warnings.back());
}

// Quick runs are repeated more often, to tell a flaky program from a wrong one.
bool Judge::confirm(Finding& finding) const {
    for (Budget budget{5, Seconds(0.5)}; budget.runs++ < budget.most_runs;) {
        const Task task{source_of(*oracle.game, finding.input),
                        plan_to_find(oracle.info(), finding)};
        const Outcome again = run_alone(executor, task);
        if (!again.rejection.empty()) return false;
        if (again.failed()) require_programs_fault(task, again);
        if (problem != nullptr && !program.checker) {
            problem->require_steady_reference(finding, again.answer, program.tolerance);
        }
        if (!again.failed()) {
            finding.status = Status::flaky;
            return !may_be_the_machine(finding.run) && !is_undefined(finding);
        }
        const Failure& failure = again.failures.front();
        const bool repeated = std::exchange(finding.property, failure.property) == failure.property;
        finding.take(failure, again.run);
        if (repeated && budget.spent()) break;
    }
    return true;
}

}  // namespace lockstep::detail
