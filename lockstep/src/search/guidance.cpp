#include "lockstep/src/search/guidance.hpp"

#include "lockstep/src/game/sequence.hpp"

namespace lockstep::detail {
namespace {

Lane with_guide(Lane lane, const Schedule& schedule, Shard shard) {
    const auto fresh = [=](std::uint64_t index) {
        return schedule.origin_of(shard.number_at(index));
    };
    const auto guide = lane.task.guide =
        std::make_shared<Guide>(*lane.executor.game, combine(fresh(0).seed, shard.index), fresh);
    lane.task.source.open =
        numbered(UINT64_MAX, [guide](std::uint64_t index) { return guide->case_at(index); }).open;
    return lane;
}

// Only running a property tells. The same cases are tried for every seed and shard.
bool calls_target_in_fact(const Lane& lane) {
    if (!lane.executor.info().is_property || !may_call_target()) return false;
    constexpr std::uint64_t most_cases = 1000;
    const Lane trial = with_guide({lane.executor, {{}, lane.task.plan}, most_cases},
                                  Schedule(*lane.executor.game, 0), {});
    Budget budget{.time = Seconds(2)};
    Search search({trial}, budget);
    while (trial.task.guide->scores().empty() && search.next()) {
    }
    return !trial.task.guide->scores().empty();
}

}  // namespace

void add_guide(Lane& lane, const Schedule& schedule, Shard shard) {
    if (is_instrumented() || !lane.executor.info().targets.empty() || calls_target_in_fact(lane)) {
        lane = with_guide(std::move(lane), schedule, shard);
    }
}

Lane replaying(Lane lane, std::vector<Recipe> recipes) {
    lane.limit = recipes.size();
    lane.done = {};
    lane.task.measures = false;
    const auto all = std::make_shared<const std::vector<Recipe>>(std::move(recipes));
    const auto make = [all, guide = lane.task.guide](std::uint64_t index) {
        return guide->case_from((*all)[index]);
    };
    lane.task.source = numbered(all->size(), make, "corpus entry");
    return lane;
}

Edges edges_run_by(const Executor& executor, const TestCase& input, const CheckPlan& plan) {
    if (!is_instrumented() || is_sequence(input.text)) return {};
    try {
        return contain(executor, [&] {
            const AnyCase value = input.value(*executor.game);
            // Twice, since the first case in a process also runs what initialises statics.
            for (int run = 0; run < 2; ++run) {
                feedback::begin_case();
                executor.game->check(value, plan, nullptr);
            }
            return Edges(feedback::edges().begin(), feedback::edges().end());
        });
    } catch (const std::runtime_error&) {
        return {};
    }
}

}  // namespace lockstep::detail
