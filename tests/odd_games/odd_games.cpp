// Games whose text, answers or names are unusual.

#include <lockstep/game.hpp>
#include <lockstep/programs.hpp>

#include "tests/odd_games/counted_game.hpp"

#include <cmath>
#include <cstdlib>

namespace {

using namespace lockstep;

const std::vector<std::string> hangul_names = {"점수", "중력"};

std::string setting(const char* name) {
    const char* const value = std::getenv(name);
    return value == nullptr ? "" : value;
}

// A case is any bytes. The engine is wrong on those that start with ODD_BYTES.
struct Bytes {
    using Case = std::string;
    using Answer = int;
    static Case parse(Reader& reader) { return std::string(reader.rest()); }
    static std::string print(const Case& input) { return input; }
};

AnyGame bytes_game() {
    const std::string odd = setting("ODD_BYTES");
    Game<Bytes> game("bytes", [](const std::string&) { return 0; });
    return game
        .engine("fast",
                [=](const std::string& it) { return !odd.empty() && it.starts_with(odd) ? 1 : 0; })
        .generator("tails",
                   [=](Random& random) { return odd + std::string(random.below(4), 'a'); });
}

// The text has too few digits for the case, and the case has no == to show that.
struct Rounded {
    struct Case {
        double value = 0;
    };
    using Answer = int;
    static Case parse(Reader& reader) { return {std::stod(std::string(reader.word("a number")))}; }
    static std::string print(const Case& input) { return std::to_string(input.value); }
};

AnyGame rounded_game() {
    Game<Rounded> game("rounded", [](const Rounded::Case&) { return 0; });
    return game
        .engine("fast",
                [](const Rounded::Case& it) { return it.value > 0 && it.value < 1e-8 ? 1 : 0; })
        .generator("powers", [](Random& random) {
            return Rounded::Case{std::pow(10, -random.between(0, 12))};
        });
}

// A case is a number of steps, and each Frame counts one.
struct Steps {
    using Move = int;
    using Case = std::vector<int>;
    using Answer = int;
    static std::span<const int> moves(const Case& input) { return input; }
    static Case case_of(std::vector<int> moves) { return moves; }
    static Case parse(Reader& reader) {
        return Case(static_cast<std::size_t>(reader.number("steps", 0, 999)), 1);
    }
    static std::string print(const Case& input) { return std::to_string(input.size()) + '\n'; }
    static std::string describe(int /*frame*/) { return "a step\x1b[2J"; }
    static Picture draw(int /*before*/, int after) {
        if (setting("ODD_DRAW") == "crash") std::abort();
        return {{}, std::to_string(after)};
    }
};

struct Counter {
    int step = 1;
    int count = 0;
    void apply(int /*move*/) { count += step; }
    int answer() const { return count; }
    std::uint64_t key() const { return 0; }
};

AnyGame steps_game() {
    Game<Steps> game("steps", Counter());
    game.engine("fast", Counter())
        .mutant("double", "counts twice", Counter{2})
        .generator("long", [](Random& random) { return Steps::Case(100 + random.below(100), 1); })
        .relation(
            "tripled", [](const Steps::Case& input) { return Steps::Case(3 * input.size(), 1); },
            [](const Run<Steps>& once, const Run<Steps>& thrice) -> Reason {
                if (thrice.frames.size() == 3 * once.frames.size()) return {};
                return "the trace has " + std::to_string(thrice.frames.size()) + " frames";
            });
    for (const std::string& name : hangul_names)
        game.invariant(name, [](const Step<Steps>&) { return Reason(); });
    const std::string proof = setting("ODD_PROOF");
    if (proof == "moves") game.explore({1, 2});
    if (proof == "no-moves") game.explore({});
    const auto member = [](std::uint64_t length) { return Steps::Case(length, 1); };
    if (proof == "no-cases") game.exhaust("none", 0, member);
    if (proof == "deep-only") game.exhaust("short", 9, member, Depth::deep_only);
    return game;
}

}  // namespace

Games lockstep::user_games() {
    if (hangul_names.empty()) return {};
    if (const std::string shape = setting("ODD_SHAPE"); !shape.empty())
        return {counted_game(shape)};
    return {steps_game(), bytes_game(), rounded_game()};
}
