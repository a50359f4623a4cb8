#pragma once

#include <lockstep/detail/game_info.hpp>
#include <lockstep/picture.hpp>

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

// What goes into and comes out of checking one case, for any game.

namespace lockstep::detail {

// The properties that every game has. Invariants and relations add their own names.
namespace property {
inline constexpr const char* agreement = "agreement";  // the same Frames as the oracle
inline constexpr const char* answer = "answer";        // the same final answer
inline constexpr const char* crash = "crash";
inline constexpr const char* hang = "hang";
inline constexpr const char* memory = "memory";
}  // namespace property

// Whether an engine that fails it gives no answer.
inline bool is_fatal(std::string_view name) {
    return name == property::crash || name == property::hang || name == property::memory;
}

struct Failure {
    EngineId engine = oracle_id;
    std::string property;
    std::string message;  // continues the engine's name: "differs from oracle in round 2"
    Picture expected{};   // both are empty unless the plan asked for them
    Picture actual{};
};

struct CheckPlan {
    std::vector<EngineId> engines;  // compared with the oracle, which always plays
    bool relations = true;
    bool illustrate = false;
    std::string only{};  // when set, other properties are not reported
};

// Sums over the oracle's play of any number of cases.
struct Tally {
    std::uint64_t cases = 0;
    std::uint64_t steps = 0;
    std::uint64_t digest = 0;
    std::vector<std::uint64_t> features;
    std::vector<std::uint64_t> coverage;  // one bit for each point

    Tally& operator+=(const Tally& other);
    std::size_t covered() const;
};

struct CheckResult {
    std::string answer;             // the oracle's; empty if it failed to give one
    std::vector<Failure> failures;  // the oracle's first, then by engine, the most telling first
};

// Where a worker says what it is doing, in memory shared with its supervisor.
struct Beacon {
    static constexpr EngineId framework = ~EngineId{0};  // generators, invariants and so on

    std::atomic<std::uint64_t> item{0};  // the case or transition in hand
    std::atomic<EngineId> actor{framework};
    std::atomic<std::uint64_t> ticks{0};  // stands still only while one actor runs

    void enter(EngineId next) {
        actor.store(next, std::memory_order_relaxed);
        ticks.store(ticks.load(std::memory_order_relaxed) + 1, std::memory_order_relaxed);
    }

    void begin(std::uint64_t next_item) {
        item.store(next_item, std::memory_order_relaxed);
        enter(framework);
    }
};

// The failure that the exception being handled stands for.
Failure failure_from_exception(EngineId engine);

struct Exploration {
    std::uint64_t pairs = 0;  // of oracle and engine states
    std::uint64_t states = 0;
    std::uint64_t transitions = 0;
    std::optional<std::string> counterexample;  // a shortest one
};

}  // namespace lockstep::detail
