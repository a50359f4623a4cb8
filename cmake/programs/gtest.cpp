#include <lockstep/gtest.hpp>
#include <lockstep/programs.hpp>

const bool registered = lockstep::register_properties(lockstep::user_games());
