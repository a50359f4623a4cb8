#include <lockstep/detail/show.hpp>

#include "lockstep/src/support/unicode.hpp"

#include <cxxabi.h>
#include <fmt/format.h>

#include <cmath>
#include <cstdlib>
#include <memory>

namespace lockstep::detail {

std::string literal(std::string_view bytes, char quote) {
    constexpr std::string_view escaped = "\n\t\r\\";
    std::string text(1, quote);
    for (const char byte : bytes) {
        if (const std::size_t at = escaped.find(byte);
            at != std::string_view::npos || byte == quote) {
            text += {'\\', byte == quote ? quote : "ntr\\"[at]};
        } else if (byte >= ' ' && byte <= '~') {
            text += byte;
        } else {
            // Octal, since a hexadecimal escape would swallow the digits after it.
            text += fmt::format("\\{:03o}", static_cast<unsigned char>(byte));
        }
    }
    text += quote;
    if (quote != '"' || bytes.find('\0') == std::string_view::npos) return text;
    return fmt::format("std::string({}, {})", text, bytes.size());
}

std::string literal(double value, bool is_float) {
    if (std::isnan(value)) return "NAN";
    if (std::isinf(value)) return value < 0 ? "-INFINITY" : "INFINITY";
    std::string text =
        is_float ? fmt::format("{}", static_cast<float>(value)) : fmt::format("{}", value);
    if (text.find_first_of(".e") == std::string::npos) text += ".0";
    return is_float ? text + 'f' : text;
}

std::string literal(std::int64_t value) {
    return value == INT64_MIN ? "INT64_MIN" : std::to_string(value);
}

std::string literal(std::uint64_t value) {
    return std::to_string(value) + (value > INT64_MAX ? "u" : "");
}

std::string type_name(const char* mangled) {
    const std::unique_ptr<char, void (*)(void*)> demangled(
        abi::__cxa_demangle(mangled, nullptr, nullptr, nullptr), std::free);
    std::string name = demangled ? demangled.get() : mangled;
    constexpr std::string_view unnamed = "(anonymous namespace)::";
    for (auto at = name.find(unnamed); at != std::string::npos; at = name.find(unnamed)) {
        name.erase(at, unnamed.size());
    }
    return name;
}

void Braces::add(const std::string& item) { text_.append(text_.empty() ? "" : ", ").append(item); }

std::string Braces::text() const { return '{' + text_ + '}'; }

}  // namespace lockstep::detail
