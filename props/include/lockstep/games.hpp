#pragma once

#include <lockstep/game.hpp>
#include <lockstep/rules/monomino.hpp>
#include <lockstep/rules/shark.hpp>

// The built-in games, with their oracles, engines, generators, invariants, mutants and workloads.
// Add an engine to one, and it is checked and timed beside the others. Link lockstep::games.

namespace lockstep {

// Compiled once, in the library.
extern template class detail::GameModel<monomino::Rules>;
extern template class detail::GameModel<shark::Rules>;

Game<monomino::Rules> monomino_game();
Game<monomino::Rules> monomino2_game();
Game<shark::Rules> shark_game();

Games builtin_games();

}  // namespace lockstep
