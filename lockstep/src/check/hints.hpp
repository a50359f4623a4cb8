#pragma once

#include "lockstep/src/check/programs/program_under_test.hpp"

#include <string>
#include <vector>

namespace lockstep::detail {

// Causes of a failure that lie outside the game's rules, each with what to do about it: debug
// text, a local file, undefined behaviour. It may run the program a few times to be sure.
std::vector<std::string> hints_for(const ProgramUnderTest& program, const Finding& finding);

// Whether the input can be put under this name without leaving the working folder.
bool stays_in_folder(const std::string& name);

}  // namespace lockstep::detail
