#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

// Decoding, classifying and measuring text: all use of utf8proc.

namespace lockstep::detail {

struct CodePoint {
    char32_t value;
    std::size_t length;  // in bytes
};

inline constexpr std::string_view replacement_character = "\ufffd";

// Nothing when `text` is empty or does not start with valid UTF-8.
std::optional<CodePoint> first_code_point(std::string_view text);

// Of any script, and also in a circle or in brackets: ㉠, ㈜.
bool is_letter(char32_t code);
bool is_digit(char32_t code);
// Bullets, stars and the like; not dashes, signs, brackets or spaces.
bool is_symbol(char32_t code);

std::string utf8_of(char32_t code);

bool has_byte_order_mark(std::string_view bytes);
// Drops a UTF-8 byte order mark, and converts UTF-16 that has one. Other bytes pass through. Throws
// InputError, which names `source`.
std::string to_utf8(std::string bytes, std::string_view source);

// The columns that one line takes on a terminal.
std::size_t width_of(std::string_view line);

// The start of `text`, in whole characters. Those of no width count as one column, so that the
// result's length has a bound.
std::string_view cut_to(std::string_view text, std::size_t most_columns);

// Safe to write to a terminal: control codes and invalid bytes become \xNN. Keeps line feeds and
// tabs.
std::string printable(std::string_view text);

// printable(), on one line, in quotes, and cut short when long.
std::string excerpt(std::string_view text, std::size_t most_columns = 40);

}  // namespace lockstep::detail
