#include "lockstep/src/solution/small_cases.hpp"

#include "lockstep/src/search/search.hpp"

#include <set>

namespace lockstep::detail {

void for_each_small_case(const ErasedGame& game, std::uint64_t seed, std::size_t count,
                         Seconds time,
                         const std::function<void(const AnyCase&, std::string text)>& visit) {
    constexpr std::size_t longest_text = 200;
    // For each generator: how many more long cases it has made than short ones.
    constexpr int most_misses = 16;
    std::vector<int> misses(game.info().generators.size());
    Schedule small(game, seed, Focus::small);
    if (small.empty()) small = Schedule(game, seed);
    const Schedule rare(game, seed, Focus::rare);
    const Budget budget{.time = time};
    for (std::uint64_t number = 0; number < count && !budget.spent(); ++number) {
        const bool is_rare = number % 3 == 2 && !rare.empty();
        const Origin origin = is_rare ? rare.origin_of(number / 3) : small.origin_of(number);
        if (misses[origin.generator] == most_misses) continue;
        const AnyCase input = generate(game, origin);
        std::string text = game.print(input);
        misses[origin.generator] += text.size() > longest_text ? 1 : -1;
        if (text.size() <= longest_text) visit(input, std::move(text));
    }
}

SolvedCases solved_small_cases(const Executor& executor, std::uint64_t seed, Seconds time) {
    constexpr std::size_t count = 20'000;
    const ErasedGame& game = *executor.game;
    Executor oracle{&game, generous_limits};
    oracle.prepare = executor.prepare;
    auto [inputs, answers] = contain(oracle, [&] {
        std::set<std::pair<std::size_t, std::string>> texts;
        for_each_small_case(game, seed, count, time, [&](const AnyCase& it, std::string text) {
            texts.emplace(game.size(it), std::move(text));
        });
        std::pair<std::vector<TestCase>, std::vector<std::string>> found;
        for (const auto& [size, text] : texts) {
            const TestCase& input = found.first.emplace_back(TestCase{text, size});
            found.second.push_back(game.solve(oracle_id, input.value(game)));
        }
        return found;
    });
    return {std::move(inputs), std::move(answers)};
}

}  // namespace lockstep::detail
