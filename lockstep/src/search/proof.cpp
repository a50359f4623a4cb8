#include "lockstep/src/search/proof.hpp"

#include "lockstep/src/execute/supervisor.hpp"
#include "lockstep/src/execute/wire.hpp"
#include "lockstep/src/game/case_file.hpp"
#include "lockstep/src/search/contained.hpp"
#include "lockstep/src/support/terminal.hpp"
#include "lockstep/src/support/text.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace lockstep::detail {
namespace {

constexpr std::uint64_t chunk_size = 20'000;

bool is_explored(const GameInfo& game, EngineId engine) {
    return !game.parts.empty() && game.engines[engine].explorable;
}

// Runs `job` on 0, 1, 2, ... while `wanted` says so, and gives each outcome to `accept`.
void run_tasks(const ProofSettings& settings, const std::function<bool(std::uint64_t)>& wanted,
               const std::function<std::string(std::uint64_t, Beacon&)>& job,
               const std::function<void(std::uint64_t, const Outcome&)>& accept) {
    Supervisor supervisor(settings.jobs, settings.limits, [&](auto request, Beacon& beacon) {
        return job(unpack<std::uint64_t>(request), beacon);
    });
    std::vector<std::uint64_t> tasks(settings.jobs);
    for (std::uint64_t next = 0; wanted(next) || supervisor.any_busy();) {
        if (const auto slot = supervisor.free_slot(); slot && wanted(next)) {
            tasks[*slot] = next++;
            supervisor.submit(*slot, pack(tasks[*slot]));
        } else if (const auto finished = supervisor.wait()) {
            accept(tasks[finished->slot], finished->outcome);
        }
    }
}

class Prover {
public:
    Prover(const ErasedGame& game, EngineId engine, const ProofSettings& settings)
        : game_(game), engine_(engine), settings_(settings) {}

    Proof run() && {
        if (is_explored(game_.info(), engine_)) explore();
        const auto& families = game_.info().families;
        const Depth skipped = settings_.deep ? Depth::quick_only : Depth::deep_only;
        for (std::size_t i = 0; i < families.size() && !proof_.counterexample; ++i) {
            if (families[i].depth != skipped) exhaust(i);
        }
        return std::move(proof_);
    }

private:
    void explore() {
        proof_.parts.resize(game_.info().parts.size());
        run_tasks(
            settings_, [&](std::uint64_t part) { return part < proof_.parts.size(); },
            [&](std::uint64_t part, Beacon& beacon) {
                return pack(game_.explore(engine_, part, beacon, std::nullopt));
            },
            [&](std::uint64_t part, const Outcome& outcome) {
                proof_.parts[part] = outcome.death ? explore_up_to(part, *outcome.death)
                                                   : unpack<Exploration>(outcome.reply);
            });
        std::optional<AnyCase> shortest;
        for (const Exploration& part : proof_.parts) {
            if (!part.counterexample) continue;
            AnyCase input = parse_case(game_, *part.counterexample);
            if (!shortest || game_.size(input) < game_.size(*shortest)) shortest = std::move(input);
        }
        if (shortest) refute(*shortest);
    }

    // The worker took the path to the fatal transition with it, so this walks there again.
    Exploration explore_up_to(std::size_t part, const Death& death) const {
        require_engine_death(game_, death);
        const Outcome outcome = contain(settings_.limits, [&](Beacon& beacon) {
            return pack(game_.explore(engine_, part, beacon, death.item));
        });
        if (outcome.death) fail_as_unrepeatable(outcome.death->failure.message);
        return unpack<Exploration>(outcome.reply);
    }

    void exhaust(std::size_t family) {
        FamilyInfo& checked = proof_.families.emplace_back(game_.info().families[family]);
        const std::uint64_t count = checked.count;
        std::uint64_t first_failure = count;
        LiveLine progress;
        run_tasks(
            settings_, [&](std::uint64_t chunk) { return chunk * chunk_size < first_failure; },
            [&](std::uint64_t chunk, Beacon& beacon) {
                return pack(first_failure_in(family, chunk * chunk_size, beacon));
            },
            [&](std::uint64_t chunk, const Outcome& outcome) {
                if (outcome.death) require_engine_death(game_, *outcome.death);
                first_failure =
                    std::min(first_failure, outcome.death ? outcome.death->item
                                                          : unpack<std::uint64_t>(outcome.reply));
                if (!progress.due()) return;
                progress.show(
                    fmt::format("{}: {}", checked.name, percent_text(chunk * chunk_size, count)));
            });
        if (first_failure == count) return;
        checked.count = first_failure + 1;
        refute(game_.family_member(family, first_failure));
        shrink_finding(game_, *proof_.counterexample);
    }

    // Relations are left to campaigns: they would double the time.
    std::uint64_t first_failure_in(std::size_t family, std::uint64_t begin, Beacon& beacon) const {
        CheckPlan plan = plan_for(engine_);
        plan.relations = false;
        const std::uint64_t end = std::min(begin + chunk_size, game_.info().families[family].count);
        for (std::uint64_t index = begin; index < end; ++index) {
            beacon.begin(index);
            const AnyCase input = game_.family_member(family, index);
            if (!game_.check(input, plan, beacon, nullptr).failures.empty()) return index;
        }
        return UINT64_MAX;
    }

    void refute(const AnyCase& input) {
        CheckPlan plan = plan_for(engine_);
        plan.illustrate = true;
        const auto failures = examine(game_, input, plan, settings_.limits).failures();
        if (failures.empty()) fail_as_unrepeatable("failed on\n" + indented(game_.print(input)));
        proof_.counterexample = make_finding(game_, input, failures.front(), settings_.limits);
        proof_.counterexample->also = other_properties(failures, failures.front());
    }

    [[noreturn]] void fail_as_unrepeatable(const std::string& what) const {
        throw std::runtime_error(fmt::format(
            "{}: {} {}\nbut not in the same way twice. Does it keep state outside its own object?",
            game_.info().name, game_.info().engines[engine_].name, what));
    }

    const ErasedGame& game_;
    EngineId engine_;
    const ProofSettings& settings_;
    Proof proof_;
};

}  // namespace

bool can_prove(const GameInfo& game, EngineId engine) {
    return is_explored(game, engine) || !game.families.empty();
}

Proof prove(const ErasedGame& game, EngineId engine, const ProofSettings& settings) {
    return Prover(game, engine, settings).run();
}

}  // namespace lockstep::detail
