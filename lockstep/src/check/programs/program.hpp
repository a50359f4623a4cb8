#pragma once

#include "lockstep/src/check/programs/program_run.hpp"

#include <optional>
#include <string>
#include <vector>

namespace lockstep::detail {

// A user's program, ready to run.
struct Program {
    Invocation plain;
    std::optional<Invocation> sanitized{};
    bool native = false;        // starts at once and runs fast, so it gets less time and memory
    bool is_python = false;     // and so first runs any code in the variable LOCKSTEP_PRELUDE
    std::vector<Path> links{};  // for these two, see RunRequest
    Path script{};
    std::string source_name{};  // both are empty for a command
    std::string source{};
    std::string why_not_sanitized{};  // for C and C++, where a sanitizer build was expected

    RunRequest request(const std::string& input, Limits limits) const {
        return {.invocation = plain,
                .limits = limits,
                .input = input,
                .links = links,
                .script = script};
    }
};

}  // namespace lockstep::detail
