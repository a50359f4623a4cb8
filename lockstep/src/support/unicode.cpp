#include "lockstep/src/support/unicode.hpp"

#include <lockstep/reader.hpp>

#include "lockstep/src/support/bytes.hpp"
#include "lockstep/src/support/text.hpp"

#include <fmt/format.h>
#include <utf8proc.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <filesystem>

namespace lockstep::detail {
namespace {

const utf8proc_property_t& unicode_data(char32_t code) {
    return *utf8proc_get_property(static_cast<utf8proc_int32_t>(code));
}

bool is_among(int value, std::initializer_list<int> values) {
    return std::ranges::find(values, value) != values.end();
}

// Control codes, the marks that reverse the direction of the text around them, and two that XML
// forbids.
bool steers_terminal(char32_t code) {
    if (code >= ' ' && code <= '~') return false;  // a short run then never pages in the tables
    const utf8proc_property_t& data = unicode_data(code);
    return code == 0xfffe || code == 0xffff ||
           (data.category == UTF8PROC_CATEGORY_CC && code != '\n' && code != '\t') ||
           is_among(data.bidi_class,
                    {UTF8PROC_BIDI_CLASS_LRE, UTF8PROC_BIDI_CLASS_RLE, UTF8PROC_BIDI_CLASS_LRO,
                     UTF8PROC_BIDI_CLASS_RLO, UTF8PROC_BIDI_CLASS_PDF, UTF8PROC_BIDI_CLASS_LRI,
                     UTF8PROC_BIDI_CLASS_RLI, UTF8PROC_BIDI_CLASS_FSI, UTF8PROC_BIDI_CLASS_PDI});
}

// Removes the first character of `text`, or an invalid byte, and returns its width.
std::size_t take_character(std::string_view& text) {
    const auto code = first_code_point(text);
    text.remove_prefix(code ? code->length : 1);
    if (!code) return 1;
    const utf8proc_property_t& data = unicode_data(code->value);
    // macOS spells Hangul in parts, whose vowel and final join the first part's two columns.
    const bool joins = is_among(data.boundclass, {UTF8PROC_BOUNDCLASS_V, UTF8PROC_BOUNDCLASS_T});
    return joins ? 0 : data.charwidth;
}

}  // namespace

std::optional<CodePoint> first_code_point(std::string_view text) {
    utf8proc_int32_t code = 0;
    const auto length = utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text.data()),
                                         std::ssize(text), &code);
    if (length <= 0) return std::nullopt;
    return CodePoint{static_cast<char32_t>(code), static_cast<std::size_t>(length)};
}

std::string utf8_of(char32_t code) {
    std::array<utf8proc_uint8_t, 4> bytes{};
    const auto length = utf8proc_encode_char(static_cast<utf8proc_int32_t>(code), bytes.data());
    return {bytes.begin(), bytes.begin() + length};
}

bool is_letter(char32_t code) {
    const auto whole = static_cast<utf8proc_int32_t>(code);
    std::array<utf8proc_int32_t, 20> parts{whole};  // a character has at most 18
    utf8proc_decompose_char(whole, &parts[1], std::ssize(parts) - 1,
                            static_cast<utf8proc_option_t>(UTF8PROC_DECOMPOSE | UTF8PROC_COMPAT),
                            nullptr);
    return std::ranges::any_of(parts,
                               [](auto part) { return *utf8proc_category_string(part) == 'L'; });
}

bool is_digit(char32_t code) { return unicode_data(code).category == UTF8PROC_CATEGORY_ND; }

bool is_symbol(char32_t code) {
    const std::string_view category = utf8proc_category_string(static_cast<utf8proc_int32_t>(code));
    return std::string_view("So Sc Sk Po No Nl Mn Mc Me Cn").find(category) !=
           std::string_view::npos;
}

bool has_byte_order_mark(std::string_view bytes) {
    return bytes.starts_with("\xff\xfe") || bytes.starts_with("\xfe\xff") ||
           bytes.starts_with("\xef\xbb\xbf");
}

std::string to_utf8(std::string bytes, std::string_view source) {
    if (!has_byte_order_mark(bytes)) return bytes;
    if (bytes[0] == '\xef') return bytes.substr(3);
    const bool is_big_endian = bytes[0] == '\xfe';
    std::u16string units;
    for (std::size_t at = 2; at + 1 < bytes.size(); at += 2) {
        if (is_big_endian) std::swap(bytes[at], bytes[at + 1]);
        units += static_cast<char16_t>(number_in(std::string_view(bytes).substr(at, 2)));
    }
    if (bytes.size() % 2 != 0) units += u'\xdc00';  // which is half a character too
    try {
        return std::filesystem::path(units).string();
    } catch (const std::filesystem::filesystem_error&) {
        throw InputError(printable(source) + ": found half of a character, expected whole UTF-16");
    }
}

std::size_t width_of(std::string_view line) {
    std::size_t width = 0;
    while (!line.empty()) width += take_character(line);
    return width;
}

std::string_view cut_to(std::string_view text, std::size_t most_columns) {
    std::size_t width = 0;
    for (std::string_view rest = text; !rest.empty();) {
        const std::size_t kept = text.size() - rest.size();
        width += std::max<std::size_t>(take_character(rest), 1);
        if (width > most_columns) return text.substr(0, kept);
    }
    return text;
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

std::string excerpt(std::string_view text, std::size_t most_columns) {
    const std::string_view kept = cut_to(text, most_columns);
    return '"' + with_replaced(printable(kept), "\n", "\\n") + (kept == text ? "\"" : "...\"");
}

}  // namespace lockstep::detail
