#include "tests/odd_games/counted_game.hpp"

#include <lockstep/game.hpp>

#include <algorithm>
#include <cstdlib>
#include <thread>

namespace {

using namespace lockstep;

// The number of values, and then the values.
struct Counted {
    using Case = std::vector<int>;
    using Answer = int;

    static Case parse(Reader& reader) {
        Case values(static_cast<std::size_t>(reader.number("the count", 1, 20'000)));
        for (int& value : values) value = reader.number("a value", 1, 99);
        return values;
    }
    static std::string print(const Case& values) {
        std::string text = std::to_string(values.size());
        for (const int value : values) text += ' ' + std::to_string(value);
        return text + '\n';
    }
    static std::size_t size(const Case& values) { return values.size(); }
};

int count_for(const std::string& shape, Random& random) {
    if (shape == "long") return random.between(1, 20'000);
    const int side = random.between(1, 30);
    if (shape == "backwards") return 31 - side;
    return shape == "square" ? side * side : side;
}

}  // namespace

AnyGame counted_game(const std::string& shape) {
    Game<Counted> game("counted", [](const Counted::Case&) { return 0; });
    game.engine("fast", [=](const Counted::Case& values) {
        const bool wrong = std::ranges::count_if(values, [](int it) { return it >= 90; }) >= 2;
        if (wrong && shape == "crashing") std::abort();
        while (wrong && shape == "hanging") std::this_thread::sleep_for(std::chrono::hours(1));
        return wrong ? 1 : 0;
    });
    game.generator("values", [=](Random& random) {
        Counted::Case values(static_cast<std::size_t>(count_for(shape, random)));
        for (int& value : values) value = random.between(1, 99);
        // Chance seldom gets here, but shrinking does.
        if (shape == "fragile" && values.size() == 2 && values[0] == 1) std::abort();
        return values;
    });
    if (shape == "half-shrunk") {
        game.shrinker([](const Counted::Case& values) { return shrink::remove_chunks(values, 1); });
    }
    return game;
}
