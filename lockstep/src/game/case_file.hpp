#pragma once

#include <lockstep/detail/erased_game.hpp>

#include <string>
#include <string_view>

// Cases as text. The parsers throw InputError.

namespace lockstep::detail {

// Text that the game printed.
AnyCase parse_case(const ErasedGame& game, std::string_view text,
                   std::string_view source = "input");

// The bytes of a user's file, or of standard input if `path` is "-". If it skips titles, it says so
// in `note`.
AnyCase parse_file(const ErasedGame& game, const std::string& bytes, const std::string& path,
                   std::string& note);

// What is wrong, unless printing and then parsing gives the same case.
Reason text_form_fault(const ErasedGame& game, const AnyCase& input);

}  // namespace lockstep::detail
