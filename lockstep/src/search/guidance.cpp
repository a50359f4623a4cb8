#include "lockstep/src/search/guidance.hpp"

namespace lockstep::detail {
namespace {

Lane with_guide(Lane lane, const Schedule& schedule, Shard shard) {
    const auto fresh = [=](std::uint64_t index) {
        return schedule.case_at(shard.number_at(index));
    };
    const auto guide = lane.task.guide =
        std::make_shared<Guide>(lane.executor.info(), combine(fresh(0).seed, shard.index), fresh);
    lane.task.source.at = [guide](std::uint64_t index) { return guide->case_at(index); };
    return lane;
}

// Only running it tells. The same cases are tried for every seed and shard.
bool calls_target_in_fact(const Lane& lane) {
    if (!lane.executor.info().may_call_target || !may_call_target()) return false;
    constexpr std::uint64_t most_cases = 1000;
    const Lane trial = with_guide({lane.executor, {{}, lane.task.plan}, most_cases},
                                  Schedule(lane.executor.info(), 0), {});
    Budget budget{.time = Seconds(2)};
    Search search({trial}, budget);
    // Each failure costs a worker, and what fails so often needs no guide.
    for (int failures = 0; trial.task.guide->scores().empty() && failures < 16;) {
        const auto outcome = search.next();
        if (!outcome) break;
        failures += outcome->failed() ? 1 : 0;
    }
    return !trial.task.guide->scores().empty();
}

}  // namespace

void add_guide(Lane& lane, const Schedule& schedule, Shard shard) {
    if (is_instrumented() || !lane.executor.info().targets.empty() || calls_target_in_fact(lane)) {
        lane = with_guide(std::move(lane), schedule, shard);
    }
}

Lane replaying(Lane lane, const std::vector<Choices>& stored) {
    lane.limit = stored.size();
    lane.done = {};
    lane.task.measures = false;
    lane.task.source =
        numbered(stored.size(), shared([stored](auto it) { return stored[it]; }), "corpus entry");
    return lane;
}

Edges edges_run_by(const Executor& executor, const Input& input, const CheckPlan& plan) {
    if (!is_instrumented() || input.source.is<Sequence>()) return {};
    try {
        return contain(executor, [&] {
            const Case value = build(*executor.subject, input.source).value();
            // Twice, since the first case in a process also runs what initialises statics.
            for (int run = 0; run < 2; ++run) {
                feedback::begin_case();
                executor.subject->run(value, plan, nullptr);
            }
            return Edges(feedback::edges().begin(), feedback::edges().end());
        });
    } catch (const std::runtime_error&) {
        return {};
    }
}

}  // namespace lockstep::detail
