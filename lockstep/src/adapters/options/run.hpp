#pragma once

#include "lockstep/src/adapters/options/command.hpp"

#include <functional>
#include <string>
#include <vector>

namespace lockstep::detail {

using Main = std::function<int(std::vector<std::string> words, Arguments& arguments)>;

// Calls `body` with the words after the program's name. An exception becomes a note and its exit
// code.
int run_main(int argc, char** argv, const Main& body);

// Parses the words, and runs the command or prints its help.
int run_command(const Command& command, std::vector<std::string> words, Arguments& arguments,
                const Games& games);

}  // namespace lockstep::detail
