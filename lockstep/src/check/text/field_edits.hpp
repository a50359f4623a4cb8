#pragma once

#include <lockstep/random.hpp>

#include "lockstep/src/check/text/limits.hpp"

#include <cstdint>
#include <string>

namespace lockstep::detail::text_edits {

enum class Edit : std::uint8_t {
    highest,
    lowest,
    equal,
    sorted,
    reversed,
    ends,
    spread,
    near_highest,
    near_zero,
    few_values,
    shuffled
};
constexpr std::size_t edit_kinds = 11;

enum class Reach : std::uint8_t { everywhere, arrays, somewhere };

// Changes fields of one test case, and keeps what the validator accepts.
std::string edit_fields(std::string text, Edit edit, Reach reach, const Validate& validate,
                        LimitFinder& limits, Random& random);

}  // namespace lockstep::detail::text_edits
