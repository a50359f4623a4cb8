#pragma once

#include <lockstep/any_game.hpp>

#include <string>

// A game without a shrinker, whose parser refuses a wrong count. `shape` says how it is generated.
lockstep::AnyGame counted_game(const std::string& shape);
