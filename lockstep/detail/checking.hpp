#pragma once

#include <lockstep/detail/beacon.hpp>
#include <lockstep/detail/game_info.hpp>
#include <lockstep/picture.hpp>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

// What goes into and comes out of checking one case, for any game.

namespace lockstep::detail {

// The properties that every game has. Invariants and relations add their own names.
namespace property {
inline constexpr const char* agreement = "agreement";  // the same Frames as the oracle
inline constexpr const char* answer = "answer";        // the same final answer
inline constexpr const char* assertion = "assertion";  // in a property's body
inline constexpr const char* crash = "crash";
inline constexpr const char* hang = "hang";
inline constexpr const char* memory = "memory";
inline constexpr const char* refusal = "refusal";  // a parser's: it threw InputError
}  // namespace property

// Whether an engine that fails it gives no answer.
inline bool is_fatal(std::string_view name) {
    return name == property::crash || name == property::hang || name == property::memory;
}

struct Failure {
    Actor actor;
    std::string property;
    std::string message;  // continues the actor's name: "differs from oracle in round 2"
    Picture expected{};   // both are empty unless the plan asked for them
    Picture actual{};
    std::string cause{};  // tells crashes apart: the signal, or the exception's type
};

inline bool is_fatal_failure(const Failure& failure) { return is_fatal(failure.property); }

struct CheckPlan {
    std::vector<EngineId> engines;  // compared with the oracle, which always plays
    bool relations = true;
    bool illustrate = false;
    std::string only{};  // when set, only this and fatal failures are reported
};

inline Actor first_engine(const CheckPlan& plan) {
    return {plan.engines.empty() ? oracle_id : plan.engines.front()};
}

using Counts = std::vector<std::pair<std::string, std::uint64_t>>;

// Sums over the oracle's play of any number of cases.
struct Tally {
    std::uint64_t cases = 0;
    std::uint64_t steps = 0;
    std::uint64_t digest = 0;
    std::vector<std::uint64_t> features;
    std::vector<std::uint64_t> coverage;  // one bit for each point
    Counts labels{};
    Counts rejections{};  // by where; these are not among the cases

    Tally& operator+=(const Tally& other);
    std::size_t covered() const;
};

struct CheckResult {
    std::string answer;             // the oracle's; empty if it failed to give one
    std::vector<Failure> failures;  // the oracle's first, then by engine, the most telling first
    std::string rejection{};        // what made a property drop the case unchecked
};

// The failure that the exception being handled stands for, by the beacon's actor.
Failure failure_from_exception();

struct Exploration {
    std::uint64_t pairs = 0;  // of oracle and engine states
    std::uint64_t states = 0;
    std::uint64_t transitions = 0;
    std::optional<std::string> counterexample;  // a shortest one
    std::size_t moves = 0;                      // in it
};

}  // namespace lockstep::detail
