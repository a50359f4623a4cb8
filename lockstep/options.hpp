#pragma once

#include <cstdint>
#include <functional>
#include <string>

// The optional settings of what is registered with a Game. Set them by name:
// `{.weight = 4, .focus = Focus::small}`.

namespace lockstep {

struct EngineOptions {
    std::string description{};
    // False for a back end that this CPU cannot run: it is listed, and never called.
    bool available = true;
    // A second name, shared by back ends. It means the first of them that is available.
    std::string alias{};
    // Builds tables, outside timeouts and benchmarks. May be called more than once.
    std::function<void()> prepare{};
};

// What a generator aims at. `check` can afford few runs, so it tries them in this order.
enum class Focus : std::uint8_t {
    small,     // tiny cases
    rare,      // situations that random cases seldom reach
    limits,    // the largest and smallest that the rules allow
    extremes,  // quantities pushed as far as they go
    broad,     // everything else
    uniform,   // plain uniform cases: the baseline against which `mutants` measures the mix
};

struct GeneratorOptions {
    unsigned weight = 1;  // its share of a campaign's cases
    Focus focus = Focus::broad;
};

// When `prove` runs a family of cases.
enum class Depth : std::uint8_t { always, quick_only, deep_only };

}  // namespace lockstep
