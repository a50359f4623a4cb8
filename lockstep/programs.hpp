#pragma once

#include <lockstep/any_game.hpp>

namespace lockstep {

// Define this, and CMake's lockstep_add_programs() builds every kind of program around it.
Games user_games();

}  // namespace lockstep
