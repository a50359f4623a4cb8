#pragma once

#include <lockstep/any_game.hpp>

namespace lockstep {

// The whole `lockstep` command, for these games. Returns the exit code. Link lockstep::cli.
int run_command_line(int argc, char** argv, const Games& games);

}  // namespace lockstep
