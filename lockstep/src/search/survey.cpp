#include "lockstep/src/search/survey.hpp"

#include "lockstep/src/search/blame.hpp"
#include "lockstep/src/support/unicode.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

namespace lockstep::detail {

void for_each_case(Executor executor, const Source& source, Range range, bool solves,
                   const std::function<void(const Outcome&)>& visit) {
    executor.limits = generous_limits;
    executor.program = nullptr;
    executor.check = [&game = *executor.game, solves](const AnyCase& input, auto&&...) {
        return CheckResult{solves ? game.solve(oracle_id, input) : "", {}};
    };
    const Task task{.source = {source.open, source.name}, .each = true};
    Budget budget;
    for (Search search({executor, task, range.end}, range.begin, budget);
         const auto outcome = search.next();) {
        if (outcome->failed()) break_down(executor, task, *outcome);
        visit(*outcome);
    }
}

// Code cannot be hashed, so this hashes what it makes: enough cases for every generator to have a
// turn. A change that alters none of them goes unnoticed.
Survey survey_generators(const Executor& executor, bool generates) {
    const ErasedGame& game = *executor.game;
    const std::size_t points = contain(executor, [&] { return game.coverage_points(); });
    if (!generates) return {0, points, std::nullopt};
    std::uint64_t hash = combine(0, points);
    for (const std::string& feature : game.info().features) hash = hash_text(hash, feature);
    std::uint64_t cycle = 0;
    for (const GeneratorInfo& generator : game.info().generators) {
        hash = combine(hash_text(hash, generator.name), generator.options.weight);
        cycle += generator.options.weight;
    }
    const std::uint64_t count = std::max<std::uint64_t>(cycle, 256);
    std::map<std::string, std::uint64_t> repeats;
    for_each_case(executor, Schedule(game, 0).source(), {0, count}, false, [&](const Outcome& it) {
        hash = hash_text(hash, it.input->text);
        ++repeats[it.input->text];
    });
    const auto& [text, times] =
        *std::ranges::max_element(repeats, {}, [](const auto& it) { return it.second; });
    if (10 * times < 9 * count) return {hash, points, std::nullopt};
    return {hash, points,
            fmt::format("{}: {} of {} generated cases are the same, {}; look at the generators",
                        game.info().name, times, count, excerpt(text))};
}

}  // namespace lockstep::detail
