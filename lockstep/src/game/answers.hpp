#pragma once

#include "lockstep/src/support/files.hpp"

#include <optional>
#include <string>
#include <string_view>

// Answers as text. They are compared token by token, so spacing and line endings never matter.

namespace lockstep::detail {

bool same_tokens(std::string_view expected, std::string_view output);

// The last tokens of `output`, as many as `expected` has.
std::string_view last_tokens(std::string_view expected, std::string_view output);

// The bytes of the .out file beside an input, if there is one.
std::optional<std::string> read_answer_beside(const Path& input);

// Whether a user's file gives this answer, whatever titles and punctuation came with it.
bool gives_answer(const std::string& bytes, std::string_view answer);

}  // namespace lockstep::detail
