#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

namespace lockstep::detail {

struct CodePoint {
    char32_t value;
    std::size_t length;  // in bytes
};

// Nothing when `text` is empty or does not start with valid UTF-8.
std::optional<CodePoint> first_code_point(std::string_view text);

// Drops a UTF-8 byte order mark, and converts UTF-16 that has one. Other bytes pass through.
std::string to_utf8(std::string bytes);

// Safe to write to a terminal: control codes and invalid bytes become \xNN. Keeps line feeds and
// tabs.
std::string printable(std::string_view text);

// printable(), on one line, in quotes, and cut short when long.
std::string excerpt(std::string_view text, std::size_t most_bytes = 40);

}  // namespace lockstep::detail
