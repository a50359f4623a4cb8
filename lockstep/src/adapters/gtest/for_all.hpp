#pragma once

#include <lockstep/detail/erased_game.hpp>

#include <cstdint>
#include <functional>
#include <optional>
#include <string>

namespace lockstep::detail {

// Says what is wrong with a case, if anything.
using CaseProperty = std::function<std::optional<std::string>(const AnyCase&)>;

// Has RapidCheck draw from the game's generators and shrink with its shrinkers. Returns what the
// property said of the smallest failing case. This keeps RapidCheck, slow to compile, in one file.
std::optional<std::string> for_all_cases(const ErasedGame& game, std::uint64_t seed, int cases,
                                         const CaseProperty& property);

}  // namespace lockstep::detail
