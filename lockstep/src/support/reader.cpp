#include <lockstep/reader.hpp>

#include "lockstep/src/support/text.hpp"
#include "lockstep/src/support/unicode.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <charconv>

namespace lockstep {
namespace {

using detail::excerpt;

constexpr std::string_view unicode_minus = "\u2212";

// The length of the separator that starts `text`, or 0.
std::size_t separator_length(std::string_view text) {
    switch (text.front()) {
        case ' ':
        case '\t':
        case '\r':
        case '\n':
        case ',':
        case ';':
        case '[':
        case ']':
        case '(':
        case ')':
        case '{':
        case '}':
        case '\xa0':  // the no-break space of Windows-1252
            return 1;
        default: break;
    }
    if (static_cast<unsigned char>(text.front()) < 0x80) return 0;
    constexpr std::array<std::string_view, 3> no_break_spaces = {"\u00a0", "\u2007", "\u202f"};
    for (const std::string_view space : no_break_spaces) {
        if (text.starts_with(space)) return space.size();
    }
    return 0;
}

// A title starts with a letter, or with a mark outside ASCII that does not lead to a number. So
// "–1 2" and "１ ２" are data, to be refused, and "・Sample 1" and "★ 1번" are titles. Marks alone,
// such as "■□■", could be a row of a board, unless a number has to come first.
bool is_title(std::string_view line, bool number_is_first) {
    const auto first = detail::first_code_point(line);
    // In the older encodings letters lie from this byte up, and dashes and wide digits below it.
    if (!first && static_cast<unsigned char>(line[0]) >= 0xb0) return true;
    if (first && first->value < 0x80) return std::isalpha(line[0]) != 0;
    const bool is_ornament = first && detail::is_symbol(first->value) &&
                             !line.starts_with(detail::replacement_character);
    bool has_digit = false;
    while (!line.empty()) {
        const auto code = detail::first_code_point(line).value_or(detail::CodePoint{'?', 1});
        if (detail::is_letter(code.value)) return !has_digit || is_ornament;
        has_digit = has_digit || detail::is_digit(code.value);
        line.remove_prefix(code.length);
    }
    return first && !has_digit && number_is_first;
}

bool is_binary(std::string_view text) {
    return std::ranges::any_of(text, [](char c) { return static_cast<unsigned char>(c) < '\t'; });
}

void skip_title_lines(std::string_view text, std::size_t& position, bool number_is_first,
                      std::vector<std::string_view>& titles) {
    for (std::size_t at = position; at < text.size();) {
        if (const std::size_t gap = separator_length(text.substr(at)); gap != 0) {
            at += gap;
            continue;
        }
        const std::string_view line = text.substr(at, text.find_first_of("\r\n", at) - at);
        position = at;
        if (!is_title(line, number_is_first) || is_binary(line)) return;
        titles.push_back(line);
        position = at += line.size();
    }
}

std::size_t line_at(std::string_view text, std::size_t position) {
    std::size_t line = 1;
    for (std::size_t i = 0; i < position; ++i) {
        if (text[i] == '\r' || (text[i] == '\n' && (i == 0 || text[i - 1] != '\r'))) ++line;
    }
    return line;
}

}  // namespace

std::int64_t Reader::long_number(std::string_view what, std::int64_t low, std::int64_t high) {
    const auto expected = [&] { return fmt::format("{} ({} to {})", what, low, high); };
    if (position_ == 0) skip_title_lines(text_, position_, true, titles_);
    const std::string_view token = next_token();
    if (token.empty()) reject("the end of the input (too few numbers)", expected());

    std::string ascii;
    std::string_view digits = token;
    if (token.starts_with(unicode_minus)) {
        ascii.append("-").append(token.substr(unicode_minus.size()));
        digits = ascii;
    }
    std::int64_t value = 0;
    const auto [stop, error] = std::from_chars(digits.data(), digits.data() + digits.size(), value);
    if (stop != digits.data() + digits.size())
        reject(excerpt(token) + " (not a whole number)", expected());
    if (error != std::errc{}) reject(excerpt(token) + " (a number that overflows)", expected());
    if (value < low || value > high) reject(std::to_string(value), expected());
    return value;
}

std::string_view Reader::word(std::string_view what) {
    const std::string_view token = next_token();
    if (token.empty()) reject("the end of the input", what);
    return token;
}

std::size_t Reader::one_of(std::string_view what, const std::vector<std::string_view>& words) {
    const std::string_view token = word(what);
    const auto found = std::ranges::find(words, token);
    if (found == words.end()) {
        reject(excerpt(token),
               fmt::format("{} ({})", what, detail::joined({words.begin(), words.end()})));
    }
    return static_cast<std::size_t>(found - words.begin());
}

std::string_view Reader::rest() {
    const std::string_view unread = text_.substr(position_);
    position_ = text_.size();
    return unread;
}

bool Reader::at_end() {
    const std::size_t start = position_;
    skip_separators();
    const bool ended = position_ == text_.size();
    position_ = start;
    return ended;
}

void Reader::expect_end() {
    const std::string_view token = next_token();
    if (token.empty()) return;
    const bool is_number = token.find_first_not_of("-0123456789") == std::string_view::npos;
    reject(excerpt(token) + (is_number ? " (too many numbers)" : ""), "the end of the input");
}

void Reader::reject(std::string_view found, std::string_view expected) const {
    if (is_binary(text_)) {
        found = "binary data";
        expected = "text, in UTF-8 or in UTF-16 with a byte order mark";
    }
    throw InputError(fmt::format("{}, line {}: found {}, expected {}", detail::printable(source_),
                                 line_at(text_, position_), found, expected));
}

void Reader::skip_separators() {
    while (position_ < text_.size()) {
        const std::size_t length = separator_length(text_.substr(position_));
        if (length == 0) break;
        position_ += length;
    }
}

void Reader::skip_titles() {
    quick_end_ = 0;  // this may stop at the start of a token
    skip_title_lines(text_, position_, false, titles_);
}

// At the end of the text the position stays put, so that an error names the last line with data.
std::string_view Reader::next_token() {
    const std::size_t before = position_;
    skip_separators();
    const std::size_t start = position_;
    while (position_ < text_.size() && separator_length(text_.substr(position_)) == 0) {
        const auto code = detail::first_code_point(text_.substr(position_));
        position_ += code ? code->length : 1;
    }
    const std::string_view token = text_.substr(start, position_ - start);
    if (token.empty()) position_ = before;
    quick_end_ = std::max<std::size_t>(text_.size(), 3) - 3;
    return token;
}

}  // namespace lockstep
