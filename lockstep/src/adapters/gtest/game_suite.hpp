#pragma once

#include <lockstep/any_game.hpp>

#include "lockstep/src/search/search.hpp"

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace lockstep::detail {

// What is wrong, as a test's failure should say it.
using Problem = std::optional<std::string>;

// The tests of one game. Make one for each test as it runs, so that a bad setting in the
// environment fails that test, and no test's name depends on one.
class GameSuite {
public:
    // `repeat` counts the earlier runs of that test, each of which had other cases.
    GameSuite(const AnyGame& game, std::uint64_t repeat);

    // Why the engine's own test should not run, if there is a reason.
    std::optional<std::string> excuse_for(EngineId engine) const;

    Problem agrees(EngineId engine) const;
    Problem holds(const std::string& property) const;
    Problem text_form_round_trips() const;
    Problem shrinkers_are_sound() const;
    Problem regressions_pass() const;
    Problem is_caught(EngineId mutant) const;
    // For a property. Rejected cases are made up for, unless nearly all are.
    Problem passes(Tally& tally, Scores& scores) const;

private:
    Executor executor_with(const std::vector<EngineId>& engines) const;
    Problem for_all(const CheckPlan& plan, const Check& check = {}) const;
    // Returns how many cases to check.
    std::uint64_t guide_if_possible(Lane& lane) const;
    std::string cases_text(std::uint64_t index) const;

    const ErasedGame& game_;
    std::uint64_t seed_ = 0;
    std::uint64_t cases_ = 300;
    bool cases_are_given_ = false;
    bool may_guide_ = true;
    Limits limits_{generous_limits.timeout, generous_limits.memory};
    std::vector<EngineId> engines_;
};

}  // namespace lockstep::detail
