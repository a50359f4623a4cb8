#include <lockstep/detail/show.hpp>

#include "lockstep/src/support/text.hpp"
#include "lockstep/src/support/traps.hpp"
#include "lockstep/src/support/unicode.hpp"

#include <cxxabi.h>
#include <fmt/format.h>

#include <bit>
#include <cmath>
#include <cstdlib>
#include <limits>
#include <memory>
#include <sstream>

namespace lockstep::detail {
namespace {

thread_local const Followed* innermost_followed = nullptr;

// One code unit of a literal, after those in `text`.
void append_escaped(std::string& text, std::uint32_t unit, char quote) {
    constexpr std::u32string_view named = U"\n\t\r\\";
    if (const std::size_t at = named.find(unit); at != std::u32string_view::npos) {
        text += {'\\', "ntr\\"[at]};
    } else if (unit >= ' ' && unit <= '~') {
        const auto character = static_cast<char>(unit);
        const bool may_be_trigraph = character == '?' && text.ends_with('?');
        if (character == quote || may_be_trigraph) text += '\\';
        text += character;
    } else if (unit <= 0xff) {
        // Octal, since a hexadecimal escape would swallow the digits after it.
        text += fmt::format("\\{:03o}", unit);
    } else if ((unit >= 0xd800 && unit <= 0xdfff) || unit > 0x10ffff) {
        // Only hexadecimal can write this, so a string is closed and opened again after it.
        text += fmt::format("\\x{:x}{}", unit, quote == '"' ? "\"\"" : "");
    } else {
        text += unit <= 0xffff ? fmt::format("\\u{:04x}", unit) : fmt::format("\\U{:08x}", unit);
    }
}

template <class Real>
std::string real_literal(Real value, std::string_view suffix) {
    const OwnArithmetic ours;
    if (std::isnan(value)) return "NAN";
    if (std::isinf(value)) return value < 0 ? "-INFINITY" : "INFINITY";
    std::string text = fmt::format("{}", value);
    if (text.find_first_of(".e") == std::string::npos) text += ".0";
    return text.append(suffix);
}

template <class Bits, class Real>
std::string exact_literal(Real value, const char* type, std::string_view suffix) {
    std::string text = real_literal(value, suffix);
    const auto bits = std::bit_cast<Bits>(value);
    const Bits others = bits ^ std::bit_cast<Bits>(std::numeric_limits<Real>::quiet_NaN());
    if (text != "NAN" || others == 0) return text;
    return static_cast<Bits>(others << 1) == 0
               ? "-NAN"
               : fmt::format("std::bit_cast<{}>({:#x}u)", type, bits);
}

// "std::vector<int, std::allocator<int> >" becomes "std::vector<int >".
void drop_default_arguments(std::string& name) {
    for (const char* const argument :
         {"allocator", "char_traits", "default_delete", "equal_to", "hash", "less"}) {
        const std::string start = fmt::format(", std::{}<", argument);
        for (auto at = name.find(start); at != std::string::npos; at = name.find(start, at)) {
            std::size_t end = at + start.size();
            for (int depth = 1; depth > 0 && end < name.size(); ++end) {
                depth += name[end] == '<' ? 1 : name[end] == '>' ? -1 : 0;
            }
            name.erase(at, end - at);
        }
    }
}

// "check(int)::Point" becomes "Point", which is what the function itself calls it.
void drop_enclosing_functions(std::string& name) {
    name = with_replaced(name, ") const::", ")::");
    for (auto at = name.find(")::"); at != std::string::npos; at = name.find(")::")) {
        std::size_t start = at + 1;
        for (int depth = 0; start > 0; --start) {
            const char mark = name[start - 1];
            if (depth == 0 && (mark == ' ' || mark == '<' || mark == '(')) break;
            depth += mark == ')' || mark == '>' ? 1 : mark == '(' || mark == '<' ? -1 : 0;
        }
        name.erase(start, at + 3 - start);
    }
}

}  // namespace

std::string literal(std::string_view bytes, char quote) {
    std::string text(1, quote);
    for (const char byte : bytes) append_escaped(text, static_cast<unsigned char>(byte), quote);
    text += quote;
    if (quote != '"' || bytes.find('\0') == std::string_view::npos) return text;
    return fmt::format("std::string({}, {})", text, bytes.size());
}

std::string wide_literal(std::u32string_view units, std::string_view prefix, char quote) {
    std::string text = std::string(prefix) + quote;
    for (const char32_t unit : units) append_escaped(text, unit, quote);
    text += quote;
    if (quote != '"' || units.find(U'\0') == std::u32string_view::npos) return text;
    const std::string_view width = prefix == "L"   ? "w"
                                   : prefix == "u" ? "u16"
                                   : prefix == "U" ? "u32"
                                                   : prefix;
    return fmt::format("std::{}string({}, {})", width, text, units.size());
}

std::string literal(float value) { return exact_literal<std::uint32_t>(value, "float", "f"); }

std::string literal(double value) { return exact_literal<std::uint64_t>(value, "double", ""); }

std::string long_double_literal(long double value) { return real_literal(value, "L"); }

std::string literal(std::int64_t value) {
    return value == INT64_MIN ? "INT64_MIN" : std::to_string(value);
}

std::string literal(std::uint64_t value) {
    return std::to_string(value) + (value > INT64_MAX ? "u" : "");
}

std::string int128_literal(Uint128 bits, bool is_signed) {
    const auto low = static_cast<std::uint64_t>(bits);
    const auto high = static_cast<std::uint64_t>(bits >> 64);
    if (high == 0) return literal(low);
    if (!is_signed)
        return fmt::format("(__uint128_t{{{}}} << 64 | {})", literal(high), literal(low));
    if (high == UINT64_MAX && low > INT64_MAX) return literal(static_cast<std::int64_t>(low));
    return fmt::format("(__int128_t{{{}}} << 64 | {})", literal(static_cast<std::int64_t>(high)),
                       literal(low));
}

std::string pointer_literal(const std::type_info& type, std::uintptr_t address) {
    return fmt::format("reinterpret_cast<{}>({:#x})", type_name(type.name()), address);
}

std::string printer_output(void (*print)(const void* value, std::ostream& stream),
                           const void* value) {
    std::ostringstream stream;
    try {
        print(value, stream);
    } catch (const std::exception& error) {
        // It must not take the place of the failure that is being shown.
        stream << "/* printing threw: " << error.what() << " */";
    }
    std::string text = printable(stream.str());
    text.erase(text.find_last_not_of('\n') + 1);
    return with_replaced(with_replaced(text, "\n", "\\n"), "\t", "\\t");
}

std::string type_name(const char* mangled) {
    const std::unique_ptr<char, void (*)(void*)> demangled(
        abi::__cxa_demangle(mangled, nullptr, nullptr, nullptr), std::free);
    std::string name = demangled ? demangled.get() : mangled;
    for (const char* const hidden :
         {"(anonymous namespace)::", "__cxx11::", "__1::", "[abi:cxx11]"}) {
        name = with_replaced(name, hidden, "");
    }
    drop_default_arguments(name);
    drop_enclosing_functions(name);
    return with_replaced(with_replaced(name, " >", ">"), "std::basic_string<char>", "std::string");
}

void Braces::add(const std::string& item) { text_.append(text_.empty() ? "" : ", ").append(item); }

std::string Braces::text() const { return '{' + text_ + '}'; }

Followed::Followed(const void* address) : address_(address), outer_(innermost_followed) {
    innermost_followed = this;
}

Followed::~Followed() { innermost_followed = outer_; }

bool Followed::is_cycle() const {
    for (const Followed* it = outer_; it != nullptr; it = it->outer_) {
        if (it->address_ == address_) return true;
    }
    return false;
}

}  // namespace lockstep::detail
