#pragma once

#include <lockstep/any_game.hpp>

namespace lockstep {

// Adds a GoogleTest suite of RapidCheck properties for each game: agreement for each engine, each
// invariant and relation, the text form, the shrinkers, the regressions, and each mutant's capture.
// Link lockstep::gtest, and call it before the tests run:
//
//     const bool registered = lockstep::register_properties({my_game()});
//
// LOCKSTEP_CASES (default 300), LOCKSTEP_SEED (default 0, or "random") and LOCKSTEP_ENGINE in the
// environment change what it checks.
bool register_properties(const Games& games);

}  // namespace lockstep
