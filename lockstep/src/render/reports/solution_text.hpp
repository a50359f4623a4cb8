#pragma once

#include "lockstep/src/solution/solution_check.hpp"

#include <string>

// What `check` says to a person, and to a script.

namespace lockstep::detail {

// `lockstep` is the name by which the user runs this tool, for commands to paste.
std::string solution_text(const Executor& oracle, const Program& program, const CheckReport& report,
                          const std::string& lockstep, bool colour);

// With a `compile_error`, the report is empty.
std::string solution_json(const GameInfo& game, const CheckReport& report,
                          const std::string& compile_error = "");

}  // namespace lockstep::detail
