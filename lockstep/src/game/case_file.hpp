#pragma once

#include <lockstep/detail/erased_game.hpp>

#include "lockstep/src/support/files.hpp"

#include <optional>
#include <string>
#include <string_view>

namespace lockstep::detail {

// A user's file, or standard input for "-". Notes skipped titles on standard error.
// Both throw InputError.
AnyCase read_case(const ErasedGame& game, const std::string& path);

// The text of the .out file beside an input, if there is one.
std::optional<std::string> read_answer_beside(const Path& input);

// Whether a user's text gives this answer, whatever titles and spacing came with it.
bool gives_answer(std::string_view text, std::string_view answer);

AnyCase parse_case(const ErasedGame& game, std::string_view text,
                   std::string_view source = "input");

}  // namespace lockstep::detail
