#pragma once

#include <lockstep/detail/erased_game.hpp>

#include "lockstep/src/choices/record.hpp"

#include <cstdint>
#include <string>
#include <vector>

// The three things that a property's AnyCase can hold. transcript.hpp has their text form.

namespace lockstep::detail {

struct SeededCase {
    std::uint64_t seed;
    std::uint64_t ordinal;
};

// A fuzzer's bytes.
using ScriptedCase = std::vector<std::uint8_t>;

struct RecordedCase {
    Values values;
    std::string text;
};

// Throws InputError.
AnyCase parse_property_case(std::string_view text);
std::string print_property_case(const AnyCase& input);

}  // namespace lockstep::detail
