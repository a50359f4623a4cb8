#include "lockstep/src/search/hunt.hpp"

#include "lockstep/src/execute/supervisor.hpp"
#include "lockstep/src/execute/wire.hpp"
#include "lockstep/src/search/batch.hpp"
#include "lockstep/src/search/contained.hpp"

#include <fmt/format.h>

#include <set>

namespace lockstep::detail {

Hunt hunt(const ErasedGame& game, const Schedule& schedule, EngineId engine,
          const HuntBudget& budget, const Limits& limits) {
    game.prepare();
    const auto started = Clock::now();
    const Outcome outcome = contain(limits, [&](Beacon& beacon) {
        return pack(
            run_batch(game, schedule, {engine}, {{}, 0, budget.cases, budget.time}, beacon));
    });
    Hunt done{.time = Clock::now() - started, .failure = {}};
    if (outcome.death) {
        require_engine_death(game, *outcome.death);
        done.cases = outcome.death->item + 1;
        done.failure = outcome.death->failure;
    } else {
        const auto result = unpack<BatchResult>(outcome.reply);
        done.cases = result.tally.cases;
        if (!result.failures.empty()) done.failure = result.failures.front();
    }
    if (done.failure && done.failure->engine == oracle_id) {
        throw std::runtime_error(fmt::format("{}: in case {}, the oracle {}", game.info().name,
                                             done.cases - 1, done.failure->message));
    }
    return done;
}

std::vector<std::string> properties_failed(const ErasedGame& game, const Schedule& schedule,
                                           EngineId engine, std::uint64_t caught_in,
                                           const Limits& limits) {
    constexpr std::uint64_t cases_surveyed = 300;
    constexpr std::size_t longest_surveyed = 4096;  // bytes; longer cases would take all the time
    const Outcome outcome = contain(limits, [&](Beacon& beacon) {
        std::set<std::string, std::less<>> failed;
        const CheckPlan plan = plan_for(engine);
        for (std::uint64_t number = 0; number <= std::max(caught_in, cases_surveyed); ++number) {
            beacon.begin(number);
            const AnyCase input = schedule.case_at(number);
            if (number != caught_in && game.print(input).size() > longest_surveyed) continue;
            const CheckResult result = game.check(input, plan, beacon, nullptr);
            for (const Failure& failure : result.failures) failed.insert(failure.property);
        }
        std::vector<std::string> ordered;
        for (const std::string_view name : properties_of(game.info())) {
            if (failed.contains(name)) ordered.emplace_back(name);
        }
        return pack(ordered);
    });
    if (!outcome.death) return unpack<std::vector<std::string>>(outcome.reply);
    require_engine_death(game, *outcome.death);
    return {outcome.death->failure.property};
}

}  // namespace lockstep::detail
