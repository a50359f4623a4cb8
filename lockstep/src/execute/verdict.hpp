#pragma once

#include "lockstep/src/execute/program_run.hpp"

#include <cstdint>
#include <string>
#include <string_view>

namespace lockstep::detail {

enum class Verdict : std::uint8_t {
    pass,
    wrong_answer,
    crash,
    timeout,
    output_limit,
    undefined_behaviour,
    flaky,
    compile_error,
};

// As in JSON: "wrong-answer".
std::string_view name_of(Verdict verdict);

// Outputs are compared token by token, so spacing and line endings never matter.
bool same_tokens(std::string_view expected, std::string_view output);

// Whether the expected tokens come last, whatever precedes them.
bool ends_with_tokens(std::string_view expected, std::string_view output);

// The last tokens of `output`, as many as `expected` has.
std::string_view last_tokens(std::string_view expected, std::string_view output);

// How a run that did not succeed ended: "was killed by SIGSEGV (an invalid memory access)".
std::string describe_ending(const RunResult& result, const RunLimits& limits);

}  // namespace lockstep::detail
