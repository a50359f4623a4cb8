#pragma once

#include "lockstep/src/adapters/options/command.hpp"

#include <string>
#include <vector>

namespace lockstep::detail {

// "lockstep solve GAME [FILE...] [OPTIONS]"
std::string usage_text(const std::string& program, const Command& command);

std::string command_help(const std::string& program, const Command& command, const Games& games);

// Each command's summary and first example.
std::string overview_help(const std::string& program, const std::vector<Command>& commands,
                          const Games& games);

}  // namespace lockstep::detail
