#pragma once

#include "lockstep/src/check/solution_check.hpp"

// What `check` says to a person, and to a script.

namespace lockstep::detail {

// `lockstep` is the name by which the user runs this tool, for commands to paste.
std::string solution_text(const Judge& judge, const CheckReport& report,
                          const std::string& lockstep, bool colour);

std::string solution_json(const SubjectInfo& game, const CheckReport& report);

// For a check that came to no verdict on a run: the report has only a seed and hints.
std::string unchecked_json(const CheckReport& report, const std::string& verdict,
                           const std::string& message);

}  // namespace lockstep::detail
