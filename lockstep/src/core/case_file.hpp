#pragma once

#include <lockstep/detail/erased_game.hpp>

#include <string>
#include <string_view>

namespace lockstep::detail {

// A user's file, or standard input for "-". Notes skipped titles on standard error.
// Both throw InputError.
AnyCase read_case(const ErasedGame& game, const std::string& path);

AnyCase parse_case(const ErasedGame& game, std::string_view text,
                   std::string_view source = "input");

}  // namespace lockstep::detail
