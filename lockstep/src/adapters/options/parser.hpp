#pragma once

#include "lockstep/src/adapters/options/command.hpp"

#include <string>
#include <vector>

namespace lockstep::detail {

// Fills in `arguments`, or returns false if the words ask for help. Throws InputError.
bool parse_arguments(const Command& command, std::vector<std::string> words, Arguments& arguments);

}  // namespace lockstep::detail
