// Adds up numbers. With ODD in the environment, it also has a target, and an invariant that only a
// climb can break.

#include <lockstep/game.hpp>
#include <lockstep/programs.hpp>

#include <cstdlib>
#include <numeric>

namespace {

using namespace lockstep;

struct Rules {
    using Case = std::vector<int>;
    using Answer = long;

    static Case parse(Reader& reader) {
        Case input;
        while (!reader.at_end()) input.push_back(reader.number("a number", 0, 1'000'000'000));
        return input;
    }

    static std::string print(const Case& input) {
        std::string text;
        for (const int number : input) text += std::to_string(number) + '\n';
        return text;
    }
};

long plain_sum(const Rules::Case& input) { return std::accumulate(input.begin(), input.end(), 0L); }

long skips_a_pair(const Rules::Case& input) {
    long sum = 0;
    for (std::size_t i = 0; i < input.size(); ++i) {
        if (i > 0 && input[i - 1] == 271'828'182 && input[i] == 314'159'265) continue;
        sum += input[i];
    }
    return sum;
}

Rules::Case numbers(Random& random) {
    Rules::Case input(random.below(21));
    for (int& number : input) number = random.between(0, 1'000'000'000);
    return input;
}

}  // namespace

Games lockstep::user_games() {
    Game<Rules> game("sum", plain_sum);
    game.engine("reduce",
                [](const Rules::Case& it) { return std::reduce(it.begin(), it.end(), 0L); })
        .mutant("pair", "skips one number after one other", skips_a_pair)
        .generator("numbers", numbers);
    if (std::getenv("ODD") == nullptr) return {game};
    game.target("sum", [](const Run<Rules>& run) { return static_cast<double>(run.answer); })
        .invariant("small", [](const Step<Rules>& step) -> Reason {
            return step.after < 19'500'000'000 ? Reason() : "the sum is too large";
        });
    return {game};
}
