#include "lockstep/src/solution/known_mistakes.hpp"

#include "lockstep/src/game/catalogue.hpp"
#include "lockstep/src/search/shrinking.hpp"

#include <algorithm>

namespace lockstep::detail {
namespace {

std::string answer_of(const ErasedGame& game, EngineId mutant, const AnyCase& input) {
    try {
        return game.solve(mutant, input);
    } catch (...) {
        return "an exception";  // which no program's output is taken to match
    }
}

std::vector<std::uint64_t> features_of(const ErasedGame& game, const AnyCase& input) {
    Tally tally;
    game.check(input, {.engines = {}, .relations = false, .only = property::answer}, &tally);
    tally.features.resize(game.info().features.size());
    return tally.features;
}

// One worker does all of it, as a process for each step would take longer than the steps.
TestCase shrink_while(const Executor& executor, const TestCase& input,
                      const std::function<bool(const AnyCase&)>& holds) {
    return contain(executor, [&] {
        Finding likeness;
        likeness.engine = oracle_name;
        likeness.input = input;
        if (!holds(input.value(*executor.game))) return input;
        Executor here{.game = executor.game, .in_process = true};
        here.check = [&](const AnyCase& less, auto&&...) {
            return CheckResult{"", std::vector<Failure>(holds(less) ? 1 : 0)};
        };
        Budget budget{.time = Seconds(0.2)};
        Shrinker(here, likeness, budget).finish();
        return likeness.input;
    });
}

}  // namespace

KnownMistakes::KnownMistakes(const ErasedGame& game)
    : alive_(engines_of_kind(game.info(), EngineKind::mutant)),
      executor_(make_executor(game, alive_, generous_limits)) {}

// The oracle sets it, since the game, the build or the machine may be slow.
void KnownMistakes::calibrate_timeout(const std::vector<TestCase>& inputs) {
    executor_.limits = generous_limits;
    const Seconds slowest = contain(executor_, [&] {
        Seconds longest{};
        for (const TestCase& input : inputs) {
            const Budget timer;
            executor_.game->solve(oracle_id, input.value(*executor_.game));
            longest = std::max(longest, timer.elapsed());
        }
        return longest;
    });
    executor_.limits = {.timeout = Seconds{0.3} + 20 * slowest};
}

std::map<EngineId, std::vector<std::string>> KnownMistakes::answers(
    const std::vector<EngineId>& mutants, const std::vector<TestCase>& inputs) {
    const ErasedGame& game = *executor_.game;
    calibrate_timeout(inputs);
    std::map<EngineId, std::vector<std::string>> all;
    for (const EngineId mutant : std::vector(mutants)) {
        try {
            all.emplace(mutant, contain(executor_, [&] {
                            std::vector<std::string> own;
                            own.reserve(inputs.size());
                            for (const auto& it : inputs)
                                own.push_back(answer_of(game, mutant, it.value(game)));
                            return own;
                        }));
        } catch (const Breakdown&) {
            std::erase(alive_, mutant);
        }
    }
    return all;
}

std::vector<TestCase> KnownMistakes::similar_inputs(const TestCase& input,
                                                    const std::function<bool()>& in_time) {
    const ErasedGame& game = *executor_.game;
    calibrate_timeout({input});
    std::vector<TestCase> found;
    bool shrinkers_work = true;
    const auto look_for = [&](const std::function<bool(const AnyCase&)>& holds) {
        try {
            if (shrinkers_work && in_time()) found.push_back(shrink_while(executor_, input, holds));
        } catch (const Breakdown& error) {
            const Actor actor = error.failure.actor;
            if (actor.role == Role::engine) std::erase(alive_, actor.engine);
            shrinkers_work = actor.role == Role::engine && actor.engine != oracle_id;
        }
    };
    for (const EngineId mutant : std::vector(alive_)) {
        look_for([&](const AnyCase& it) {
            return answer_of(game, mutant, it) != game.solve(oracle_id, it);
        });
    }
    for (std::size_t feature = 0; feature < game.info().features.size(); ++feature) {
        look_for([&](const AnyCase& it) { return features_of(game, it)[feature] > 0; });
    }
    std::erase_if(found, [&](const TestCase& it) { return it.size >= input.size; });
    std::ranges::stable_sort(found, {}, &TestCase::size);
    return found;
}

}  // namespace lockstep::detail
