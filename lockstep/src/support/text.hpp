#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

// Laying out text.

namespace lockstep::detail {

// Without their endings.
std::vector<std::string_view> lines_of(std::string_view text);

// Without the blanks at either end.
std::string trimmed(std::string_view text);

// "codec.cpp:12". It has no folder, so that a finding is the same one in any checkout.
std::string source_place(std::string_view file, std::int64_t line);

// One word of a shell command, quoted if it needs to be.
std::string shell_word(std::string_view text);

std::string joined(const std::vector<std::string>& parts, std::string_view separator = ", ");
// Puts `margin` before each line, and ends the last one.
std::string indented(std::string_view text, std::string_view margin = "  ");
// The first `most_lines` lines, and how many more there are.
std::string head(std::string_view text, std::size_t most_lines);

// Aligned columns, safe for a terminal. `alignment` has an 'l' or an 'r' for each.
std::string table(const std::vector<std::vector<std::string>>& rows, std::string_view alignment);

// Another program's output, cut down to its ends and safe for a terminal.
std::string abridged(std::string_view output, std::size_t most_lines);

}  // namespace lockstep::detail
