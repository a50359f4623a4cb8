#include "lockstep/src/search/test_run.hpp"

#include "lockstep/src/search/guidance.hpp"
#include "lockstep/src/search/shrinking.hpp"
#include "lockstep/src/subject/counts.hpp"
#include "lockstep/src/support/unicode.hpp"

#include <fmt/format.h>

#include <climits>

namespace lockstep::detail {
namespace {

constexpr std::uint64_t draws_to_judge_rejections = 10'000;

// Adds the lane's cases to the report, and shrinks the first that fails.
void check_lane(const Lane& lane, Budget& budget, TestReport& report) {
    auto first = find_first_failure(lane, budget, 1, {},
                                    [&](const Outcome& it) { report.tally += it.tally; });
    if (lane.task.guide) report.scores = lane.task.guide->scores();
    report.verdict = first ? Failed() : verdict_of(report.tally);
    if (!first) return;
    settle(lane.executor, report.finding.emplace(std::move(first->finding)));
    report.found_in = lane.task.source.name(first->index);
}

}  // namespace

TestRun::TestRun(const Subject& subject, std::uint64_t repeat, std::uint64_t usual_cases,
                 Seconds timeout)
    : cases(usual_cases), subject_(subject), limits_{timeout, generous_limits.memory} {
    const auto given = environment_value("LOCKSTEP_SEED").value_or("0");
    seed = repeat + (given == "random" ? fresh_seed() : parse_count("LOCKSTEP_SEED", given));
    if (given == "random") print_note(fmt::format("LOCKSTEP_SEED={}", seed));
    if (const auto text = environment_value("LOCKSTEP_CASES")) {
        cases = parse_count("LOCKSTEP_CASES", *text, 1, INT_MAX / 10);
        cases_are_given_ = true;
    }
    const auto guidance = environment_value("LOCKSTEP_GUIDANCE").value_or("on");
    if (guidance != "on" && guidance != "off") {
        throw InputError(
            fmt::format("LOCKSTEP_GUIDANCE: found {}, expected on or off", excerpt(guidance)));
    }
    may_guide = guidance == "on";
    if (const auto text = environment_value("LOCKSTEP_TIMEOUT")) {
        limits_.timeout = parse_duration("LOCKSTEP_TIMEOUT", *text);
    }
    if (const auto text = environment_value("LOCKSTEP_MEMORY")) {
        limits_.memory = parse_bytes("LOCKSTEP_MEMORY", *text);
    }
}

TestReport TestRun::check_generated(const CheckPlan& plan, bool measures,
                                    const RunCase& run) const {
    const Schedule schedule(subject_.info(), seed);
    Lane lane{executor_with(plan.engines), {{schedule.source().at}, plan, measures}};
    lane.task.source.name = [this](std::uint64_t index) {
        return fmt::format("{} with LOCKSTEP_SEED={}", counted(index + 1, "case"), seed);
    };
    lane.executor.run = run;
    if (may_guide && !run) add_guide(lane, schedule);
    // So that the fresh cases are no fewer.
    Budget budget{lane.task.guide && !cases_are_given_ ? fresh_period * cases : cases};
    TestReport report;
    // In two stretches, so that a subject which rejects nearly everything is soon told so.
    for (const std::uint64_t limit : {draws_to_judge_rejections, 100 * budget.most_runs}) {
        lane.limit = limit;
        check_lane(lane, budget, report);
        if (!report.verdict.is<Passed>() || budget.spent()) break;
        lane.done.add({0, limit});
    }
    return report;
}

TestReport TestRun::check_regressions(const std::vector<EngineId>& engines) const {
    const Task task{
        .source = regressions_of(subject_.info()), .plan = {engines}, .must_check = true};
    Budget budget;
    TestReport report;
    check_lane({executor_with(engines), task}, budget, report);
    return report;
}

Executor TestRun::executor_with(const std::vector<EngineId>& engines) const {
    // An engine may need threads that the test program has already started.
    const bool has_threads = has_other_threads();
    if (has_threads)
        print_note("note: this program has other threads, so crashes are not contained");
    return make_executor(subject_, engines, limits_, {has_threads || is_being_debugged()});
}

}  // namespace lockstep::detail
