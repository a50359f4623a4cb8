// For tests/cli/test_output.py: a user's program that prints wherever it can.

#include <lockstep/game.hpp>
#include <lockstep/programs.hpp>

#include <cstdio>
#include <iostream>
#include <string>

namespace {

struct Doubling {
    using Case = int;
    using Answer = int;

    static Case parse(lockstep::Reader& reader) { return reader.number("a number", 0, 99); }
    static std::string print(const Case& input) { return std::to_string(input) + '\n'; }
};

void say(const char* words) { std::cout << words << '\n' << std::flush; }

const struct Global {
    Global() { say("static initialiser"); }
    ~Global() { say("static destructor"); }
} global;

}  // namespace

lockstep::Games lockstep::user_games() {
    say("user_games");
    std::puts("unflushed");
    Game<Doubling> game("doubling", [](const int& number) { return number + number; });
    game.engine("shift", [](const int& number) { return number << 1; },
                {.prepare = [] { say("prepare"); }})
        .generator("any", [](Random& random) { return random.between(0, 99); });
    return {game};
}
