#include "lockstep/src/search/survey.hpp"

#include "lockstep/src/game/catalogue.hpp"
#include "lockstep/src/search/confirm.hpp"
#include "lockstep/src/support/unicode.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

namespace lockstep::detail {

namespace {

constexpr std::uint64_t fewest_surveyed = 256;

// What its body draws depends on the code under test, so only the arguments count.
std::uint64_t fingerprint_of_property(const Executor& executor) {
    const ErasedGame& game = *executor.game;
    try {
        return contain(executor, [&] {
            std::uint64_t hash = 0;
            for (std::uint64_t number = 0; number < fewest_surveyed; ++number) {
                hash = hash_text(hash, game.solve(oracle_id, Schedule(game, 0).case_at(number)));
            }
            return hash;
        });
    } catch (const Breakdown&) {
        return 0;  // the search will meet that too, and say more
    }
}

}  // namespace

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

std::string text_to_read(const Executor& executor, const TestCase& input) {
    if (!executor.info().is_property) return input.text;
    return run_illustrated(executor, input, plan_for(require_engine(executor.info(), std::nullopt)))
        .input->text;
}

// Code cannot be hashed, so this hashes what it makes: enough cases for every generator to have a
// turn. A change that alters none of them goes unnoticed.
Survey survey_generators(const Executor& executor, bool generates) {
    const ErasedGame& game = *executor.game;
    if (game.info().is_property) return {fingerprint_of_property(executor), 0, std::nullopt};
    const std::size_t points = contain(executor, [&] { return game.coverage_points(); });
    if (!generates) return {0, points, std::nullopt};
    std::uint64_t hash = combine(0, points);
    for (const std::string& feature : game.info().features) hash = hash_text(hash, feature);
    std::uint64_t cycle = 0;
    for (const GeneratorInfo& generator : game.info().generators) {
        hash = combine(hash_text(hash, generator.name), generator.options.weight);
        cycle += generator.options.weight;
    }
    const std::uint64_t count = std::max(cycle, fewest_surveyed);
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
