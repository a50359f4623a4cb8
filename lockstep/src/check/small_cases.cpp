#include "lockstep/src/check/small_cases.hpp"

#include "lockstep/src/search/search.hpp"

#include <set>

namespace lockstep::detail {

void for_each_small_case(const Subject& game, std::uint64_t seed, std::size_t count, Seconds time,
                         const std::function<void(const Case&, Input)>& visit) {
    constexpr std::size_t longest_text = 200;
    // For each generator: how many more long cases it has made than short ones.
    constexpr int most_misses = 16;
    std::vector<int> misses(game.info().generators.size());
    Schedule small(game.info(), seed, Focus::small);
    if (small.empty()) small = Schedule(game.info(), seed);
    const Schedule rare(game.info(), seed, Focus::rare);
    const Budget budget{.time = time};
    for (std::uint64_t number = 0; number < count && !budget.spent(); ++number) {
        const bool is_rare = number % 3 == 2 && !rare.empty();
        const Seeded origin = is_rare ? rare.case_at(number / 3) : small.case_at(number);
        if (misses[origin.generator] == most_misses) continue;
        const auto built = build(game, origin);
        if (!built) continue;
        Input input = game.describe(*built);
        misses[origin.generator] += input.text.size() > longest_text ? 1 : -1;
        if (input.text.size() <= longest_text) visit(*built, std::move(input));
    }
}

SolvedCases solved_small_cases(const Simulation& game, const Executor& oracle, std::uint64_t seed,
                               Seconds time) {
    constexpr std::size_t count = 20'000;
    return contain(oracle, [&] {
        std::set<std::pair<std::size_t, std::string>> texts;
        for_each_small_case(game, seed, count, time,
                            [&](const Case&, const Input& it) { texts.emplace(it.size, it.text); });
        SolvedCases found;
        for (const auto& [size, text] : texts) {
            found.inputs.push_back(stored_input(text, size));
            found.answers.push_back(game.solve(oracle_id, parse(game, {text})));
        }
        return found;
    });
}

}  // namespace lockstep::detail
