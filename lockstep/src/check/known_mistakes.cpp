#include "lockstep/src/check/known_mistakes.hpp"

#include "lockstep/src/subject/catalogue.hpp"
#include "lockstep/src/support/text.hpp"

#include <algorithm>

namespace lockstep::detail {
namespace {

std::string answer_of(const Simulation& game, EngineId mutant, const Case& input) {
    try {
        return game.solve(mutant, input);
    } catch (...) {
        return "an exception";  // which no program's output is taken to match
    }
}

std::vector<std::uint64_t> features_of(const Simulation& game, const Case& input) {
    Tally tally;
    game.run(input, {.engines = {}, .thorough = false, .only = checks::answer}, &tally);
    tally.features.resize(game.info().features.size());
    return tally.features;
}

// One worker does all of it, as a process for each step would take longer than the steps.
Input shrink_while(const Executor& executor, const Input& input, Seconds time,
                   const std::function<bool(const Case&)>& holds) {
    constexpr std::uint64_t most_runs = 20'000;
    return contain(executor, [&] {
        Finding likeness;
        likeness.engine = oracle_name;
        likeness.input = stored_input(input.text, input.size);
        if (!holds(parse(*executor.subject, {input.text})))
            return stored_input(input.text, input.size);
        Executor here{.subject = executor.subject, .in_process = true};
        here.run = [&](const Case& less, auto&&...) -> Result {
            return {holds(less) ? Verdict(Failed{{Failure()}}) : Passed()};
        };
        Budget budget{most_runs, time};
        Shrinker(here, likeness, budget).run();
        return stored_input(likeness.input.text, likeness.input.size);
    });
}

}  // namespace

KnownMistakes::KnownMistakes(const Simulation& game)
    : game_(game),
      alive_(engines_of_kind(game.info(), EngineKind::mutant)),
      executor_(make_executor(game, alive_, generous_limits)) {}

// The oracle sets it, since the game, the build or the machine may be slow.
void KnownMistakes::calibrate_timeout(const std::vector<Input>& inputs) {
    executor_.limits = generous_limits;
    const Seconds slowest = contain(executor_, [&] {
        Seconds longest{};
        for (const Input& input : inputs) {
            const Budget timer;
            game_.solve(oracle_id, build(game_, input.source).value());
            longest = std::max(longest, timer.elapsed());
        }
        return longest;
    });
    executor_.limits = {.timeout = Seconds{0.3} + 20 * slowest};
}

std::map<EngineId, std::vector<std::string>> KnownMistakes::answers(
    const std::vector<EngineId>& mutants, const std::vector<Input>& inputs) {
    const Simulation& game = game_;
    calibrate_timeout(inputs);
    std::map<EngineId, std::vector<std::string>> all;
    for (const EngineId mutant : std::vector(mutants)) {
        try {
            const auto answer = [&](const Input& it) {
                return answer_of(game, mutant, build(game, it.source).value());
            };
            all.emplace(mutant, contain(executor_, [&] { return mapped(inputs, answer); }));
        } catch (const Breakdown&) {
            std::erase(alive_, mutant);
        }
    }
    return all;
}

void KnownMistakes::take_shortcuts(Shrinker& shrinker) {
    const Input& best = shrinker.best();
    for (std::size_t passing = 0;
         game_.info().has_moves && passing + 1 < best.size && !shrinker.is_spent();) {
        // Most mistakes show early, so the length grows by factors before it is bisected.
        const std::size_t moves = std::min(8 * passing + 8, (passing + best.size) / 2);
        const Pass cut = [&game = game_, moves](const Case& whole) {
            return Candidates<Case>{1,
                                    [=, &game](std::size_t) { return game.prefix(whole, moves); }};
        };
        if (!shrinker.scan(cut)) passing = moves;
    }
    if (!shrinker.finding().text_is_exact) return;
    const std::vector<Input> alike = similar_inputs(best, shrinker.budget());
    shrinker.scan(Task{numbered(alike.size(), [&](auto it) { return alike[it].source; })});
}

std::vector<Input> KnownMistakes::similar_inputs(const Input& input, const Budget& budget) {
    const Simulation& game = game_;
    calibrate_timeout({input});
    // A share of the whole, so that a budget in runs alone gives one result on every machine.
    const Seconds time = budget.time / 50;
    std::vector<Input> found;
    bool shrinkers_work = true;
    const auto look_for = [&](const std::function<bool(const Case&)>& holds) {
        try {
            if (shrinkers_work && !budget.spent())
                found.push_back(shrink_while(executor_, input, time, holds));
        } catch (const Breakdown& error) {
            const Actor actor = error.failure.actor;
            if (actor.role == Role::engine) std::erase(alive_, actor.engine);
            shrinkers_work = actor.role == Role::engine && actor.engine != oracle_id;
        }
    };
    for (const EngineId mutant : std::vector(alive_)) {
        look_for([&](const Case& it) {
            return answer_of(game, mutant, it) != game.solve(oracle_id, it);
        });
    }
    for (std::size_t feature = 0; feature < game.info().features.size(); ++feature) {
        look_for([&](const Case& it) { return features_of(game, it)[feature] > 0; });
    }
    std::erase_if(found, [&](const Input& it) { return it.size >= input.size; });
    std::ranges::stable_sort(found, {}, &Input::size);
    return found;
}

}  // namespace lockstep::detail
