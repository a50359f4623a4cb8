#pragma once

#include <lockstep/any_game.hpp>

// A game that adds up digits, with the faults that no built-in mutant has. TOY_FAULT in the
// environment chooses one, so a test can "rebuild" the program by changing it.
lockstep::AnyGame toy_game();
