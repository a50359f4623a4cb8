#include "lockstep/src/support/unicode.hpp"

#include <fmt/format.h>

#include <array>
#include <bit>

namespace lockstep::detail {
namespace {

constexpr char32_t replacement_character = 0xfffd;

bool is_surrogate(char32_t code) { return code >= 0xd800 && code <= 0xdfff; }

void append_utf8(std::string& text, char32_t code) {
    if (code < 0x80) {
        text += static_cast<char>(code);
        return;
    }
    const int tail = 1 + (code >= 0x800 ? 1 : 0) + (code >= 0x10000 ? 1 : 0);
    text += static_cast<char>(0xff80U >> tail | code >> 6 * tail);
    for (int i = tail - 1; i >= 0; --i) text += static_cast<char>(0x80 | (code >> 6 * i & 0x3f));
}

std::string from_utf16(std::string_view bytes, bool big_endian) {
    const auto unit = [&](std::size_t at) -> char32_t {
        const auto first = static_cast<unsigned char>(bytes[at]);
        const auto second = static_cast<unsigned char>(bytes[at + 1]);
        return static_cast<char32_t>(big_endian ? first << 8 | second : second << 8 | first);
    };
    std::string text;
    for (std::size_t at = 0; at + 1 < bytes.size(); at += 2) {
        char32_t code = unit(at);
        if (code >> 10 == 0xd800 >> 10 && at + 3 < bytes.size() &&
            unit(at + 2) >> 10 == 0xdc00 >> 10) {
            at += 2;
            code = 0x10000 + ((code & 0x3ff) << 10 | (unit(at) & 0x3ff));
        }
        append_utf8(text, is_surrogate(code) ? replacement_character : code);
    }
    if (bytes.size() % 2 != 0) append_utf8(text, replacement_character);
    return text;
}

// Control codes, and the marks that reverse the direction of the text around them.
bool steers_terminal(char32_t code) {
    return (code < ' ' && code != '\n' && code != '\t') || (code >= 0x7f && code < 0xa0) ||
           (code >= 0x202a && code <= 0x202e) || (code >= 0x2066 && code <= 0x2069);
}

}  // namespace

std::optional<CodePoint> first_code_point(std::string_view text) {
    if (text.empty()) return std::nullopt;
    const auto lead = static_cast<unsigned char>(text[0]);
    const auto length = static_cast<std::size_t>(std::countl_one(lead));
    if (length == 0) return CodePoint{lead, 1};
    if (length == 1 || length > 4 || length > text.size()) return std::nullopt;
    char32_t code = lead & 0x7fU >> length;
    for (const char byte : text.substr(1, length - 1)) {
        const auto bits = static_cast<unsigned char>(byte);
        if (bits >> 6 != 2) return std::nullopt;
        code = code << 6 | (bits & 0x3fU);
    }
    constexpr std::array<char32_t, 5> smallest = {0, 0, 0x80, 0x800, 0x10000};
    if (code < smallest[length] || code > 0x10ffff || is_surrogate(code)) return std::nullopt;
    return CodePoint{code, length};
}

std::string to_utf8(std::string bytes) {
    if (bytes.starts_with("\xff\xfe") || bytes.starts_with("\xfe\xff")) {
        return from_utf16(std::string_view(bytes).substr(2), bytes[0] == '\xfe');
    }
    if (bytes.starts_with("\xef\xbb\xbf")) bytes.erase(0, 3);
    return bytes;
}

std::string printable(std::string_view text) {
    std::string safe;
    while (!text.empty()) {
        const auto code = first_code_point(text);
        const std::string_view bytes = text.substr(0, code ? code->length : 1);
        if (code && !steers_terminal(code->value)) {
            safe += bytes;
        } else {
            for (const char byte : bytes) {
                safe += fmt::format("\\x{:02x}", static_cast<unsigned char>(byte));
            }
        }
        text.remove_prefix(bytes.size());
    }
    return safe;
}

std::string excerpt(std::string_view text, std::size_t most_bytes) {
    std::size_t kept = 0;
    while (kept < text.size() && kept < most_bytes) {
        const auto code = first_code_point(text.substr(kept));
        kept += code ? code->length : 1;
    }
    std::string line;
    for (const char c : printable(text.substr(0, kept))) {
        line += c == '\n' ? std::string("\\n") : std::string(1, c);
    }
    return fmt::format("\"{}{}\"", line, kept < text.size() ? "..." : "");
}

}  // namespace lockstep::detail
