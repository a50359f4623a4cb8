#pragma once

#include <lockstep/detail/erased_game.hpp>

#include <optional>
#include <string>
#include <vector>

// Checks without a worker, for hosts that deal with crashes themselves: GoogleTest and libFuzzer.
// Each returns a full account of what is wrong, or nothing.

namespace lockstep::detail {

std::optional<std::string> check_here(const ErasedGame& game, const AnyCase& input, CheckPlan plan);

// Printing and then parsing must give the same case.
std::optional<std::string> check_text_form(const ErasedGame& game, const AnyCase& input);

std::optional<std::string> environment_value(const char* name);

}  // namespace lockstep::detail
