#pragma once

#include <lockstep/any_game.hpp>

namespace lockstep {

// Adds a GoogleTest suite for each game: agreement for each engine, each
// invariant and relation, the text form, the shrinkers, the regressions, and each mutant's capture.
// Link lockstep::gtest, and call it before the tests run:
//
//     const bool registered = lockstep::register_properties({my_game()});
//
// Cases run in a worker, so a crash or a hang fails one test, with a shrunk input. In the
// environment, LOCKSTEP_CASES (default 300), LOCKSTEP_SEED (default 0, or "random") and
// LOCKSTEP_ENGINE change what it checks, and LOCKSTEP_TIMEOUT and LOCKSTEP_MEMORY its limits.
bool register_properties(const Games& games);

}  // namespace lockstep
