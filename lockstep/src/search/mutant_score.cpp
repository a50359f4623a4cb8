#include "lockstep/src/search/mutant_score.hpp"

#include "lockstep/src/search/guidance.hpp"
#include "lockstep/src/search/shrinking.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace lockstep::detail {

std::optional<FirstFailure> catch_mutant(const Executor& executor, EngineId mutant,
                                         const Schedule& schedule, Budget& budget, bool may_guide) {
    Lane lane{executor, {schedule.source(), plan_for(mutant)}};
    if (may_guide) add_guide(lane, schedule);
    auto first = find_first_failure(lane, budget);
    if (!first || !first->finding.blames_oracle()) return first;
    throw std::runtime_error(fmt::format("{}, in case {}", headline(first->finding), first->index));
}

Score score_mutant(const Executor& executor, EngineId mutant, const ScoreSettings& settings) {
    Score worst;
    for (std::uint64_t i = 0; i < settings.seeds && worst.caught; ++i) {
        Budget budget{settings.cases, settings.time};
        auto first = catch_mutant(
            executor, mutant, Schedule(*executor.game, settings.seed + i, settings.focus), budget);
        worst.caught = first.has_value();
        worst.cases = std::max(worst.cases, budget.runs);
        worst.time = std::max(worst.time, budget.elapsed());
        if (!first) break;
        if (settings.shrinks) shrink_finding(executor, first->finding);
        worst.sizes.push_back(first->finding.input.size);
        worst.shrink_runs = std::max(worst.shrink_runs, first->finding.shrunk_in.value_or(0));
        if (i == 0) worst.first = std::move(first);
    }
    return worst;
}

std::vector<std::string> properties_failed(Executor executor, EngineId mutant, std::uint64_t seed,
                                           const FirstFailure& first) {
    if (is_fatal(first.finding.property)) return {first.finding.property};
    constexpr std::uint64_t cases_surveyed = 300;
    constexpr std::size_t longest_surveyed = 4096;  // bytes; longer cases would take all the time
    const ErasedGame& game = *executor.game;
    const std::vector<std::string_view> properties = properties_of(game.info());
    // Failures are counted as features, since each would otherwise cost a worker.
    executor.check = [&](const AnyCase& input, const CheckPlan& plan, Tally* tally) {
        tally->features.resize(properties.size());
        if (beacon->item != first.index && game.print(input).size() > longest_surveyed) {
            return CheckResult{};
        }
        for (const Failure& failure : game.check(input, plan, nullptr).failures) {
            const auto found = std::ranges::find(properties, failure.property);
            ++tally->features[static_cast<std::size_t>(found - properties.begin())];
        }
        return CheckResult{};
    };
    const Task task{{Schedule(game, seed).source().open}, plan_for(mutant), true};
    Budget budget{std::max(first.index, cases_surveyed) + 1};
    Tally total;
    for (Search search({executor, task}, 0, budget); const auto outcome = search.next();) {
        if (outcome->failed()) return {first.finding.property, outcome->failures.front().property};
        total += outcome->tally;
    }
    std::vector<std::string> failed;
    for (std::size_t i = 0; i < properties.size(); ++i) {
        if (total.features[i] > 0) failed.emplace_back(properties[i]);
    }
    return failed;
}

}  // namespace lockstep::detail
