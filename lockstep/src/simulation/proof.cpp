#include "lockstep/src/simulation/simulation.hpp"

#include "lockstep/src/execute/memory_checks.hpp"
#include "lockstep/src/search/shrinking.hpp"
#include "lockstep/src/search/space.hpp"
#include "lockstep/src/support/text.hpp"

#include <fmt/format.h>

#include <deque>

namespace lockstep::detail {
namespace {

// The parts run side by side.
std::vector<Exploration> explore(const Simulation& game, const Executor& executor, EngineId engine,
                                 std::size_t jobs) {
    const Job job = [&](std::string_view part) {
        Exploration explored = game.explore(engine, unpack<std::size_t>(part), std::nullopt);
        enter({engine});
        if (!explored.counterexample) exit_if_leaked();
        return pack(std::move(explored));
    };
    std::vector<Exploration> parts;
    std::deque<Worker> workers;
    for (std::size_t part = 0; part < game.info().parts.size(); ++part, workers.pop_front()) {
        while (workers.size() < jobs && part + workers.size() < game.info().parts.size()) {
            const std::string request = pack(part + workers.size());
            workers.emplace_back(job, executor).send(request);
        }
        const Reply reply = workers.front().wait_for_reply();
        if (reply.death && reply.death->failure.cause == leak_report) bytes_of(executor, reply);
        // The worker took the path to the fatal transition with it, so this walks there again.
        const auto walk = [&] { return game.explore(engine, part, reply.death->item); };
        parts.push_back(reply.death ? contain(executor, walk) : unpack<Exploration>(reply.bytes));
        if (reply.death && !parts.back().counterexample) bytes_of(executor, reply);
    }
    return parts;
}

Finding refute(const Executor& executor, EngineId engine, const std::string& text) {
    Task task{source_of(Text{text}), plan_for(engine)};
    task.plan.illustrate = true;
    const std::vector<Finding> findings = findings_in(executor, examine(executor, task));
    if (!findings.empty()) return findings.front();
    throw std::runtime_error(fmt::format(
        "{}: {} failed on\n{}but not when that was run alone. Does it keep state outside its own "
        "object, or do the states need more --memory?",
        executor.info().name, executor.info().engines[engine].name, indented(text)));
}

void exhaust(const Simulation& game, const Executor& executor, EngineId engine, std::size_t family,
             std::size_t jobs, Proof& proof) {
    FamilyInfo& checked = proof.families.emplace_back(game.info().families[family]);
    const auto member = [&game, family](std::uint64_t index) {
        return Deferred{[=, &game] { return game.family_member(family, index); }};
    };
    // Relations would double the time, and campaigns have them.
    const Task task{.source = numbered(checked.count, member, checked.name + ", member"),
                    .plan = {plan_for(engine).engines, false},
                    .must_check = true};
    Budget budget;
    LiveLine progress;
    auto first = find_first_failure({executor, task, checked.count}, budget, jobs, [&] {
        if (progress.due())
            progress.show(
                checked.name + ": " +
                progress_of_proof(budget.runs, checked.count, budget.runs, budget.elapsed()));
    });
    if (!first) return;
    checked.count = first->index + 1;
    settle(executor, proof.counterexample.emplace(std::move(first->finding)));
}

}  // namespace

Proof prove(const Simulation& game, const Executor& executor, EngineId engine, std::size_t jobs,
            bool deep) {
    const SimulationInfo& info = game.info();
    Proof proof;
    if (info.explored_moves > 0 && info.engines[engine].explorable) {
        proof.parts = explore(game, executor, engine, jobs);
    }
    const Exploration* shortest = nullptr;
    for (const Exploration& part : proof.parts) {
        if (part.counterexample && (shortest == nullptr || part.moves < shortest->moves)) {
            shortest = &part;
        }
    }
    if (shortest != nullptr)
        proof.counterexample = refute(executor, engine, *shortest->counterexample);
    const Depth skipped = deep ? Depth::quick_only : Depth::deep_only;
    for (std::size_t i = 0; i < info.families.size() && !proof.counterexample; ++i) {
        if (info.families[i].depth == skipped || info.families[i].count == 0) continue;
        exhaust(game, executor, engine, i, jobs, proof);
    }
    return proof;
}

}  // namespace lockstep::detail
