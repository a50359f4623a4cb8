#include "lockstep/src/search/contained.hpp"

#include "lockstep/src/execute/supervisor.hpp"
#include "lockstep/src/execute/wire.hpp"
#include "lockstep/src/game/case_file.hpp"
#include "lockstep/src/search/shrinking.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace lockstep::detail {

// Found by argument-dependent look-up, so not in the unnamed namespace.
static auto fields(Examination& it) { return std::tie(it.result, it.tally); }

namespace {

// Each may take a whole timeout.
constexpr std::uint64_t most_slow_runs = 20;
constexpr std::chrono::seconds most_shrinking_time{60};

bool same_kind(const Failure& one, const Failure& other) {
    return one.engine == other.engine && one.property == other.property;
}

CheckPlan plan_to_find(const Failure& failure) {
    CheckPlan plan = plan_for(failure.engine);
    plan.only = failure.property;
    return plan;
}

struct SearchReply {
    std::size_t index = 0;
    bool found = false;
    std::uint64_t runs = 0;
};

// The beacon's item holds the candidate's index and the runs so far: both outlive a death.
SearchReply search_in_worker(const ErasedGame& game, const Failure& wanted,
                             const Candidates<AnyCase>& candidates, std::size_t from, Budget budget,
                             Beacon& beacon) {
    const CheckPlan plan = plan_to_find(wanted);
    for (std::size_t i = from; i < candidates.count && !budget.spent(); ++i) {
        const auto candidate = candidates.at(i);
        if (!candidate) continue;
        beacon.begin(++budget.runs << 32 | i);
        const auto failures = game.check(*candidate, plan, beacon, nullptr).failures;
        if (std::ranges::any_of(failures, [&](const auto& it) { return same_kind(it, wanted); })) {
            return {i, true, budget.runs};
        }
    }
    return {0, false, budget.runs};
}

// One worker tries candidates until one fails, so a fork is paid for each success and not each run.
Search contained_search(const ErasedGame& game, const Failure& wanted, const Limits& limits) {
    return
        [&, slow_runs = std::uint64_t{0}](const Candidates<AnyCase>& candidates, std::size_t from,
                                          Budget& budget) mutable -> std::optional<std::size_t> {
            while (from < candidates.count && !budget.spent()) {
                const Outcome outcome = contain(limits, [&](Beacon& beacon) {
                    return pack(search_in_worker(game, wanted, candidates, from, budget, beacon));
                });
                if (!outcome.death) {
                    const auto reply = unpack<SearchReply>(outcome.reply);
                    budget.runs = reply.runs;
                    return reply.found ? std::optional(reply.index) : std::nullopt;
                }
                require_engine_death(game, *outcome.death);
                const std::size_t index = outcome.death->item & UINT32_MAX;
                budget.runs = outcome.death->item >> 32;
                if (outcome.death->failure.property != property::crash &&
                    ++slow_runs == most_slow_runs) {
                    budget.most_runs = budget.runs;
                }
                if (same_kind(outcome.death->failure, wanted)) return index;
                from = index + 1;
            }
            return std::nullopt;
        };
}

}  // namespace

CheckPlan plan_for(EngineId engine) {
    CheckPlan plan{.engines = {engine}};
    std::erase(plan.engines, oracle_id);
    return plan;
}

void require_engine_death(const ErasedGame& game, const Death& death,
                          std::optional<std::uint64_t> case_number) {
    if (death.failure.engine < game.info().engines.size()) return;
    throw std::runtime_error(fmt::format(
        "{}{}: a generator, shrinker or check {}", game.info().name,
        case_number ? fmt::format(", case {}", *case_number) : "", death.failure.message));
}

Examination examine(const ErasedGame& game, const AnyCase& input, CheckPlan plan,
                    const Limits& limits, bool measure) {
    std::vector<Failure> deaths;
    Examination examination;
    for (bool retried = false;;) {  // each pass drops an engine, but for one retry
        Outcome outcome = contain(limits, [&](Beacon& beacon) {
            Examination inside;
            inside.result = game.check(input, plan, beacon, measure ? &inside.tally : nullptr);
            return pack(std::move(inside));
        });
        if (!outcome.death) {
            examination = unpack<Examination>(outcome.reply);
            break;
        }
        if (outcome.death->killed_from_outside && !std::exchange(retried, true)) continue;
        require_engine_death(game, *outcome.death);
        deaths.push_back(std::move(outcome.death->failure));
        if (std::erase(plan.engines, deaths.back().engine) == 0) break;  // it was the oracle
    }
    auto& failures = examination.result.failures;
    failures.insert(failures.end(), deaths.begin(), deaths.end());
    std::ranges::stable_sort(failures, {}, &Failure::engine);
    examination.tally.cases = 1;
    return examination;
}

AnyCase generate_contained(const ErasedGame& game, const Schedule& schedule, std::uint64_t number) {
    const Outcome outcome =
        contain(Limits{}, [&](Beacon&) { return game.print(schedule.case_at(number)); });
    if (outcome.death) require_engine_death(game, *outcome.death);
    try {
        return parse_case(game, outcome.reply, fmt::format("case {}", number));
    } catch (const InputError& error) {
        throw std::runtime_error(fmt::format("{}: a generator made a case that does not parse: {}",
                                             game.info().name, error.what()));
    }
}

std::optional<Failure> reproduce(const ErasedGame& game, const AnyCase& input,
                                 const Failure& failure, const Limits& limits) {
    CheckPlan plan = plan_to_find(failure);
    plan.illustrate = true;
    for (Failure& found : examine(game, input, plan, limits).failures()) {
        if (same_kind(found, failure)) return std::move(found);
    }
    return std::nullopt;
}

Shrunk shrink_failure(const ErasedGame& game, const AnyCase& input, const Failure& failure,
                      const Limits& limits) {
    game.prepare();
    Budget budget{.deadline = Clock::now() + most_shrinking_time};
    const bool hangs = failure.property == property::hang;
    if (hangs) budget.most_runs = most_slow_runs;
    const AnyCase smallest =
        shrink_case(game, input, contained_search(game, failure, limits), budget);
    if (hangs) return {smallest, failure, budget.runs};  // another run would show nothing new
    if (auto again = reproduce(game, smallest, failure, limits)) {
        return {smallest, std::move(*again), budget.runs};
    }
    // The small case failed only by chance, or with the help of those tried before it.
    return {input, reproduce(game, input, failure, limits).value_or(failure), budget.runs};
}

}  // namespace lockstep::detail
