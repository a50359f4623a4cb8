#include "lockstep/src/search/confirm.hpp"

#include "lockstep/src/choices/case_text.hpp"
#include "lockstep/src/choices/tape.hpp"
#include "lockstep/src/game/case_file.hpp"
#include "lockstep/src/game/catalogue.hpp"
#include "lockstep/src/game/sequence.hpp"
#include "lockstep/src/support/text.hpp"

#include <algorithm>

namespace lockstep::detail {
namespace {

bool reproduces(const Executor& executor, Finding& finding, const TestCase& input) {
    const Outcome outcome =
        run_illustrated(executor, input, plan_to_find(executor.info(), finding));
    const Failure* const failure = same_failure(executor.info(), outcome, finding);
    if (failure != nullptr) {
        finding.take(*failure, outcome.run);
    } else if (outcome.died) {
        finding.warn("on a later run, " + failure_text(executor.info(), outcome.failures.front()));
    }
    for (const std::string& warning : outcome.warnings) finding.warn(warning);
    // Even a flaky case is better known by its values than by its seed.
    if (failure != nullptr || (executor.info().is_property && !is_recorded(input.text))) {
        if (executor.info().is_property && finding.original.text == input.text)
            finding.original = *outcome.input;
        finding.input = *outcome.input;
    }
    return failure != nullptr;
}

bool reproduces_somehow(const Executor& executor, Finding& finding) {
    check_text_form(executor, finding);
    const TestCase stored{finding.input.text, finding.input.size};
    if (!finding.text_is_exact) return reproduces(executor, finding, finding.input);
    if (reproduces(executor, finding, stored)) return true;
    if (auto replayed =
            replay_history(executor, finding, plan_to_find(executor.info(), finding).engines,
                           [&](const Finding& it) { return it.is_same_bug(finding); })) {
        finding = std::move(*replayed);
        return reproduces(executor, finding, finding.input);
    }
    // Without ==, a text that loses something still seems to give the same case.
    if (!finding.input.make || !reproduces(executor, finding, finding.input)) return false;
    if (Finding again = finding; reproduces(executor, again, stored)) return true;
    finding.text_is_exact = false;
    finding.warn("the text form is at fault: the case fails, but not once printed and parsed");
    return true;
}

}  // namespace

CheckPlan plan_to_find(const GameInfo& game, const Finding& finding) {
    CheckPlan plan = plan_for(engine_named(game, finding.engine).value_or(oracle_id));
    plan.only = finding.property;
    return plan;
}

const Failure* same_failure(const GameInfo& game, const Outcome& outcome, const Finding& finding) {
    for (const Failure& failure : outcome.failures) {
        if (finding.is(actor_name(game, failure.actor), failure.property, failure.cause) &&
            (!finding.keeps_operation || finding.operation == failure.actor.index)) {
            return &failure;
        }
    }
    return nullptr;
}

Outcome run_illustrated(const Executor& executor, const TestCase& input, CheckPlan plan) {
    std::optional<Tape> own;
    if (executor.info().is_property) own.emplace();
    plan.illustrate = true;
    Outcome outcome = run_alone(executor, {source_of(*executor.game, input), plan});
    outcome.input = input;
    if (!own) return outcome;
    const std::string values = own->transcript();
    if (is_sequence(input.text)) {
        for (Failure& it : outcome.failures)
            it.message += "\nthe last case is\n" + indented(values);
    } else if (const Record record = own->record(); record.is_whole()) {
        outcome.input = {case_text(record, values), record.choices.size()};
    } else {
        outcome.input = {head(values, 24) + case_line(token_of(input.text)), input.size};
    }
    return outcome;
}

void check_text_form(const Executor& executor, Finding& finding) {
    if (!finding.input.make || is_sequence(finding.input.text)) return;
    Reason fault;
    try {
        fault = contain(executor,
                        [&] { return text_form_fault(*executor.game, finding.input.make()); });
        if (fault) fault = "the printed case " + *fault;
    } catch (const Breakdown& error) {
        fault = failure_text(executor.info(), error.failure);
    }
    finding.text_is_exact = !fault;
    if (fault) finding.warn("the text form is at fault, so `replay` cannot be trusted: " + *fault);
}

bool confirm(const Executor& executor, Finding& finding) {
    const bool fails = reproduces_somehow(executor, finding);
    finding.history = {};
    if (!fails) return false;
    finding.confirmed = true;
    finding.also.clear();
    if (is_fatal(finding.property) || executor.info().is_property) return true;
    Task task{source_of(*executor.game, finding.input), plan_to_find(executor.info(), finding)};
    task.plan.only.clear();
    for (const Failure& other : run_alone(executor, task).failures) {
        if (actor_name(executor.info(), other.actor) == finding.engine &&
            other.property != finding.property) {
            finding.also.push_back(other.property);
        }
    }
    return true;
}

std::vector<Finding> reassess(const Executor& executor, Finding& finding) {
    // A fix may cover the small input and miss the one that it came from.
    std::vector<Finding> attempts = {finding};
    if (finding.original.text != finding.input.text) {
        attempts.push_back(finding);
        attempts.back().input = finding.original;
        attempts.back().shrunk_in.reset();
    }
    for (Finding attempt : attempts) {
        if (!confirm(executor, attempt)) continue;
        (finding = std::move(attempt)).status = Status::open;
        return {};
    }
    if (!finding.text_is_exact) return {};
    std::vector<Finding> others;
    const CheckPlan plan{plan_to_find(executor.info(), finding).engines};
    for (auto it = attempts.begin(); it != attempts.end() && others.empty(); ++it) {
        others =
            findings_in(executor, examine(executor, {source_of(*executor.game, it->input), plan}));
    }
    const auto hides_it = [&](const Finding& other) {
        // An assertion on another line may be the same one, moved.
        return is_fatal(other.property) || other.property == property::assertion ||
               other.engine != finding.engine;
    };
    if (std::ranges::none_of(others, hides_it)) {
        finding.status = finding.confirmed ? Status::fixed : Status::flaky;
    }
    return others;
}

}  // namespace lockstep::detail
