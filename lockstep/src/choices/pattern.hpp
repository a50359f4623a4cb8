#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace lockstep::detail {

// A symbol is a code point, or this plus a byte that is not ASCII.
inline constexpr char32_t first_raw_byte = 0x110000;

std::string text_of_symbol(char32_t symbol);

// A regular expression, or a part of one.
struct Pattern {
    enum Kind : std::uint8_t { sequence, literal, set, either, repeat, start, end };
    using Symbols = std::pair<char32_t, char32_t>;  // both ends included

    Kind kind = sequence;
    std::size_t position = 0;  // of its first character, from 1
    std::string text{};
    std::vector<Symbols> symbols{};  // the simplest first
    std::vector<Pattern> parts{};
    std::size_t fewest = 0;  // times
    std::size_t most = 0;
};

// Throws std::invalid_argument, with the position of what is wrong or cannot be generated.
Pattern parse_pattern(std::string_view source);

[[noreturn]] void refuse_pattern(std::string_view source, std::size_t position,
                                 const std::string& problem);

}  // namespace lockstep::detail
