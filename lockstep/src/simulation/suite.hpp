#pragma once

#include "lockstep/src/search/test_run.hpp"

namespace lockstep::detail {

// The tests of one game. Make one for each test as it runs.
class GameSuite {
public:
    GameSuite(const Subject& game, std::uint64_t repeat);

    TestReport agrees(EngineId engine) const;
    TestReport holds(const std::string& check) const;
    TestReport text_form_round_trips() const;
    TestReport shrinkers_are_sound() const;
    TestReport regressions_pass() const { return test_.check_regressions(engines_); }
    TestReport is_caught(EngineId mutant) const;

private:
    const Subject& game_;
    TestRun test_;
    std::vector<EngineId> engines_;
};

}  // namespace lockstep::detail
