#include <lockstep/games.hpp>
#include <lockstep/gtest.hpp>

const bool registered = lockstep::register_properties(lockstep::builtin_games());
