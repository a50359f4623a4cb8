#include "lockstep/src/solution/known_mistakes.hpp"

#include "lockstep/src/execute/supervisor.hpp"
#include "lockstep/src/execute/wire.hpp"
#include "lockstep/src/game/case_file.hpp"
#include "lockstep/src/game/catalogue.hpp"
#include "lockstep/src/search/shrinking.hpp"

#include <algorithm>

namespace lockstep::detail {
namespace {

std::string solve_watched(const ErasedGame& game, EngineId mutant, const AnyCase& input,
                          Beacon& beacon) {
    beacon.enter(mutant);
    std::string answer;
    try {
        answer = game.solve(mutant, input);
    } catch (...) {
        answer = "an exception";  // which no program's output is taken to match
    }
    beacon.enter(Beacon::framework);
    return answer;
}

}  // namespace

KnownMistakes::KnownMistakes(const ErasedGame& game)
    : game_(game), alive_(engines_of_kind(game.info(), EngineKind::mutant)) {}

std::optional<std::vector<std::string>> KnownMistakes::answers(EngineId mutant,
                                                               std::span<const Sample> samples) {
    const auto reply = contained(mutant, samples, [&](Beacon& beacon) {
        std::vector<std::string> all;
        for (const Sample& sample : samples) {
            all.push_back(solve_watched(game_, mutant, sample.input, beacon));
        }
        return pack(std::move(all));
    });
    if (!reply) return std::nullopt;
    return unpack<std::vector<std::string>>(*reply);
}

std::optional<Sample> KnownMistakes::shrink(EngineId mutant, const Sample& sample) {
    const auto reply = contained(mutant, {&sample, 1}, [&](Beacon& beacon) -> std::string {
        const auto is_wrong = [&](const AnyCase& input) {
            return solve_watched(game_, mutant, input, beacon) != game_.solve(oracle_id, input);
        };
        if (!is_wrong(sample.input)) return {};
        Budget budget{.deadline = Clock::now() + std::chrono::milliseconds{200}};
        return game_.print(shrink_case(game_, sample.input, one_by_one(is_wrong), budget));
    });
    if (!reply || reply->empty()) return std::nullopt;
    return make_sample(game_, parse_case(game_, *reply));
}

std::optional<std::string> KnownMistakes::contained(
    EngineId mutant, std::span<const Sample> samples,
    const std::function<std::string(Beacon&)>& work) {
    if (std::ranges::find(alive_, mutant) == alive_.end()) return std::nullopt;
    prepare_engine(game_.info(), mutant);
    // The oracle sets the pace, since the game, the build or the machine may be slow.
    Seconds slowest{};
    for (const Sample& sample : samples) slowest = std::max(slowest, sample.oracle_time);
    Outcome outcome = contain({.timeout = Seconds{0.3} + 20 * slowest}, work);
    if (!outcome.death) return std::move(outcome.reply);
    std::erase(alive_, mutant);
    return std::nullopt;
}

}  // namespace lockstep::detail
