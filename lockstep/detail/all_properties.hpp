#pragma once

#include <lockstep/any_game.hpp>

namespace lockstep::detail {

// This program's properties, each as a game: for the command line, libFuzzer and benchmarks.
Games all_properties();

}  // namespace lockstep::detail
