#include <lockstep/gtest.hpp>

#include "tests/toy/toy.hpp"

const bool registered = lockstep::register_properties({toy_game()});
