#include "lockstep/src/search/blame.hpp"

#include "lockstep/src/execute/sanitizers.hpp"
#include "lockstep/src/subject/cases.hpp"
#include "lockstep/src/subject/catalogue.hpp"
#include "lockstep/src/support/unicode.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <ranges>
#include <utility>

namespace lockstep::detail {
namespace {

// It is saved twice in one file, which must stay readable.
constexpr std::size_t most_sequence_bytes = std::size_t{12} << 20;

bool died_in_engine(const Outcome& outcome) {
    return outcome.died && outcome.failure().actor.role == Role::engine;
}

// The latest of the cases that a worker ran. Nothing if that is just one.
std::optional<Input> sequence_of(const Subject& subject, const Task& task,
                                 const std::vector<Range>& ranges, int times) {
    std::vector<Sequence::Entry> once;
    std::size_t bytes = 0;
    for (const Range range : std::views::reverse(ranges)) {
        for (auto end = range.end; end > range.begin && bytes < most_sequence_bytes;
             end -= std::min(end, task.stride())) {
            const std::uint64_t index = end - 1;
            const auto input = build(subject, task.source.at(index));
            if (!input) continue;
            const auto& is_thorough = task.source.is_thorough;
            once.push_back({subject.describe(*input).text,
                            !subject.info().relations.empty() &&
                                (is_thorough ? is_thorough(index) : task.plan.thorough)});
            parse(subject, {once.back().text});
            bytes += static_cast<std::size_t>(times) * (once.back().text.size() + 32);
        }
    }
    if (once.size() < 2) return std::nullopt;
    Sequence all;
    for (int i = 0; i < times; ++i)
        all.entries.insert(all.entries.end(), once.rbegin(), once.rend());
    return describe(all);
}

auto history_of(Executor executor, const Task& task, const Outcome& outcome) {
    executor.limits = generous_limits;
    return [executor, task, ranges = outcome.history](int times) -> std::optional<Input> {
        try {
            return contain(executor,
                           [&] { return sequence_of(*executor.subject, task, ranges, times); });
        } catch (const Breakdown& error) {
            if (error.failure.actor.role != Role::parser) throw;
        } catch (const InputError&) {
            return std::nullopt;
        }
        return std::nullopt;  // a sequence is made of texts, so it needs the parser
    };
}

// A generator or a printer can wear a process out too.
void rule_out_generators(const Executor& executor, Task task, const Outcome& outcome) {
    task.measures = false;
    Budget budget{.time = Seconds(60)};
    const Executor idle = without_running(executor);
    // Not in order: a worker may have taken over the cases that another left when it died.
    const std::uint64_t first = std::ranges::min(outcome.history, {}, &Range::begin).begin;
    const std::uint64_t end = std::ranges::max(outcome.history, {}, &Range::end).end;
    // Twice the cases, as a limit on memory may need fewer once there is nothing else to hold.
    for (Search search({idle, task, 2 * end - first}, first, budget);
         const auto it = search.next();) {
        if (it->failed()) break_down(executor, task, *it);
    }
}

// What a wild write hits among many cases is luck. In a fresh heap it is noticed at once.
std::optional<Finding> recent_case_that_kills(const Executor& executor, const Task& task,
                                              const Outcome& outcome) {
    int tries_left = 256;
    for (const Range range : std::views::reverse(outcome.history)) {
        for (auto end = range.end; end > range.begin && tries_left-- > 0;
             end -= std::min(end, task.stride())) {
            const std::uint64_t index = end - 1;
            if (!run_alone(executor, task, index).died) continue;
            for (Finding& it : findings_in(executor, examine(executor, task, index))) {
                if (is_fatal(it.check)) return std::move(it);
            }
        }
    }
    return std::nullopt;
}

// An oracle that keeps state would have correct engines blamed.
void rule_out_oracle(const Executor& executor, Task task, Outcome& outcome) {
    const std::string answer = outcome.result.answer;
    if (executor.run || answer.empty() || outcome.history.empty()) return;
    task.plan = {.engines = {}, .thorough = false, .only = checks::answer};
    const Outcome alone = run_alone(executor, task, outcome.index());
    if (alone.died || alone.result.answer == answer) return;
    outcome.result.verdict =
        Failed{{{{oracle_id},
                 checks::answer,
                 fmt::format("answered {} after other cases, but {} to the same case alone",
                             excerpt(answer), excerpt(alone.result.answer))}}};
}

}  // namespace

Executor without_running(Executor executor) {
    executor.program_jobs = 0;
    executor.run = [subject = executor.subject](const Case& input, auto&&...) {
        describe(*subject, input);
        return Result();
    };
    return executor;
}

CheckPlan plan_for(EngineId engine) {
    CheckPlan plan{.engines = {engine}};
    std::erase(plan.engines, oracle_id);
    return plan;
}

void break_down(const Executor& executor, Task task, const Outcome& outcome) {
    task.must_check = false;
    const Failure& failure = outcome.failure();
    const Role role = failure.actor.role;
    const bool has_input = role == Role::engine || role >= Role::invariant;
    const std::string name = task.source.name ? task.source.name(outcome.index()) : "";
    const auto input =
        has_input ? run_alone(without_running(executor), {task.source}, outcome.index()).input
                  : std::nullopt;
    throw Breakdown(executor.info(), failure, name.empty() ? "" : ", " + name,
                    input ? input->text : "");
}

Outcome examine(const Executor& executor, Task task, std::uint64_t index) {
    Outcome together = run_alone(executor, task, index);
    if (together.result.fatal_failure() == nullptr && !together.died) return together;
    const auto run_idle = [&] {
        return run_alone(without_running(executor), {task.source}, index);
    };
    const Failure& death = together.failure();
    // Waiting out a hang again would tell nothing new.
    const auto hung = [&](EngineId engine) {
        return death.check == checks::hang && death.actor.engine == engine;
    };
    const auto run = [&](const Outcome* known) {
        Outcome outcome = known != nullptr ? *known : run_alone(executor, task, index);
        if (!outcome.died || died_in_engine(outcome)) return outcome;
        // The printer may only have crossed a limit that the engine had all but reached.
        Failure& failure = std::get<Failed>(outcome.result.verdict).failures.front();
        if (failure.actor.role == Role::printer && failure.check == checks::memory &&
            !run_idle().died) {
            failure.actor = first_engine(task.plan);
            return outcome;
        }
        // An invariant may only have tripped over the heap that the engine left.
        if (failure.actor.role == Role::invariant) {
            Task unchecked = task;
            unchecked.plan.only = checks::crash;
            if (Outcome bare = run_alone(executor, unchecked, index); died_in_engine(bare))
                return bare;
        }
        break_down(executor, task, outcome);
    };
    const std::vector<EngineId> engines = std::exchange(task.plan.engines, {});
    Outcome whole = run(engines.empty() || hung(oracle_id) ? &together : nullptr);
    if (whole.died) {
        const Outcome bare = run_idle();
        if (bare.died) break_down(executor, task, bare);
        if (!whole.is_recorded) whole.input = bare.input;
        whole.tally.cases = 1;
    }
    if (whole.failed()) return whole;
    for (const EngineId engine : engines) {
        task.plan.engines = {engine};
        const Outcome alone = run(engines.size() == 1 || hung(engine) ? &together : nullptr);
        for (const Failure& it : alone.result.failures()) whole.result.fail(it);
    }
    if (whole.result.fatal_failure() == nullptr)
        whole.result.verdict = run(&together).result.verdict;
    whole.run = together.run;
    return whole;
}

std::vector<Finding> findings_in(const Executor& executor, const Outcome& outcome) {
    const SubjectInfo& info = executor.info();
    std::vector<Finding> findings;
    for (const Failure& failure : outcome.result.failures()) {
        const std::string engine = actor_name(info, failure.actor);
        if (!findings.empty() && findings.back().engine == engine) {
            findings.back().also.push_back(failure.check);
            continue;
        }
        if (!findings.empty() && findings.back().blames_oracle()) break;
        Finding& finding = findings.emplace_back();
        finding.subject = info.name;
        finding.engine = engine;
        finding.check = failure.check;
        finding.take(failure, outcome.run);
        finding.input = finding.original = *outcome.input;
        finding.unit = info.unit;
        finding.words = info.words;
        finding.command = info.command;
        finding.limits = executor.limits;
        finding.warnings = outcome.warnings;
    }
    return findings;
}

namespace {

// The case alone does no harm, so earlier ones had a hand in `death`.
std::optional<Finding> blame_earlier_cases(const Executor& executor, const Task& task,
                                           const Outcome& outcome, Outcome death) {
    if (!outcome.history.empty() && !outcome.killed_from_outside && !task.enumeration)
        rule_out_generators(executor, task, outcome);
    Failure& failure = std::get<Failed>(death.result.verdict).failures.front();
    if (failure.actor.role != Role::engine) {
        failure.message = "had played earlier cases when " + failure_text(executor.info(), failure);
        failure.actor = first_engine(task.plan);
    }
    Finding suspected = findings_in(executor, death).front();
    suspected.history = history_of(executor, task, outcome);
    // A kill may be an operator's or the kernel's: it counts only if it happens again. Any other
    // failure that is seen meanwhile still does.
    if (outcome.killed_from_outside) suspected.check.clear();
    auto replayed = replay_history(executor, suspected, task.plan.engines, [&](const Finding& it) {
        return is_fatal(it.check) || outcome.killed_from_outside;
    });

    if (replayed || outcome.killed_from_outside) return replayed;
    if (failure.cause.starts_with("signal")) {
        if (auto alone = recent_case_that_kills(executor, task, outcome)) return alone;
    }
    suspected.history = {};
    if (task.plan.engines.size() > 1) {
        suspected.warn("other engines had played in the same process, and may be at fault");
    }
    return suspected;
}

// A guide would make another case this time, and a case seen before would be skipped.
void prepare_rerun(Task& task, const Outcome& outcome) {
    if (std::exchange(task.guide, nullptr)) task.source.at = outcome.case_at;
    task.plan.skips_repeats = false;
}

}  // namespace

std::vector<Finding> investigate(const Executor& executor, Task task, Outcome& outcome) {
    prepare_rerun(task, outcome);
    const Failure* const fatal = outcome.result.fatal_failure();
    const bool hung = outcome.died && outcome.failure().check == checks::hang;
    const Actor actor = outcome.failure().actor;
    if (hung && actor.role != Role::engine) break_down(executor, task, outcome);
    Outcome fresh = outcome;
    if (hung) {
        Task others = task;
        std::erase(others.plan.engines, actor.engine);
        fresh = actor.engine == oracle_id
                    ? run_alone(without_running(executor), task, outcome.index())
                    : examine(executor, others, outcome.index());
        fresh.result.fail(*fatal);
        fresh.tally.cases = 1;
        fresh.tally.rejections.clear();
    } else if (outcome.died || fatal != nullptr) {
        fresh = examine(executor, task, outcome.index());
        // Those that needed earlier cases still stand.
        for (const Failure& it : outcome.result.failures()) {
            const auto by_same = [&](const Failure& other) {
                return other.actor.engine == it.actor.engine;
            };
            if (!is_fatal(it.check) && std::ranges::none_of(fresh.result.failures(), by_same))
                fresh.result.fail(it);
        }
    } else {
        rule_out_oracle(executor, task, fresh);
    }
    if (outcome.died) outcome.tally = fresh.tally;
    std::vector<Finding> findings = findings_in(executor, fresh);
    const auto history = history_of(executor, task, outcome);
    for (Finding& finding : findings) finding.history = history;
    if (fatal == nullptr || fresh.result.fatal_failure() != nullptr) return findings;

    fresh.result.verdict = Failed{{*fatal}};
    fresh.run = outcome.run;
    if (auto finding = blame_earlier_cases(executor, task, outcome, std::move(fresh))) {
        findings.push_back(std::move(*finding));
    }
    return findings;
}

const KnownFailure* repeated_report(const Executor& executor, Task task, Outcome& outcome) {
    // Other engines would still have to play the case.
    if (executor.known == nullptr || !died_in_engine(outcome) || task.plan.engines.size() > 1 ||
        !outcome.failure().message.starts_with(tripped_sanitizer))
        return nullptr;
    const KnownFailure* const bug = executor.known->explain(outcome.failure(), {});
    if (bug == nullptr) return nullptr;
    if (bug->engine == oracle_id) {
        outcome.tally = {.cases = 1};
        return bug;
    }
    // The digest needs the oracle's answer. A look for leaks would take longer than all the rest.
    prepare_rerun(task, outcome);
    task.plan.engines.clear();
    if (executor.info().invariants.empty() && executor.info().relations.empty())
        task.plan.only = checks::crash;
    const Outcome alone = run_alone(executor, task, outcome.index());
    if (!alone.result.passed()) return nullptr;
    outcome.tally = alone.tally;
    return bug;
}

std::optional<Finding> replay_history(const Executor& executor, const Finding& finding,
                                      const std::vector<EngineId>& engines,
                                      const std::function<bool(const Finding&)>& wanted) {
    // One replay barely reaches the limit on memory, and may fall short, so it is played twice.
    const bool needs_margin = finding.check == checks::memory && finding.cause.empty();
    for (int times = needs_margin ? 2 : 1; times <= 2 && finding.history; ++times) {
        const auto sequence = finding.history(times);
        if (!sequence) break;
        const Outcome outcome = examine(
            executor, {source_of(sequence->source), {.engines = engines, .only = finding.check}});
        for (Finding& found : findings_in(executor, outcome)) {
            found.input = found.original = *sequence;
            if (wanted(found)) return std::move(found);
        }
    }
    return std::nullopt;
}

std::optional<FirstFailure> find_first_failure(const Lane& lane, Budget& budget, std::size_t jobs,
                                               const std::function<void()>& on_wait,
                                               const std::function<void(const Outcome&)>& on_pass) {
    Search search({lane}, budget, jobs);
    search.on_wait = on_wait;
    while (auto outcome = search.next()) {
        if (!outcome->failed() && on_pass) on_pass(*outcome);
        if (!outcome->failed()) continue;
        auto findings = investigate(lane.executor, lane.task, *outcome);
        if (!findings.empty()) return FirstFailure{outcome->index(), std::move(findings.front())};
    }
    return std::nullopt;
}

}  // namespace lockstep::detail
