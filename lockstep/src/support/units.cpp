#include "lockstep/src/support/units.hpp"

#include <lockstep/reader.hpp>

#include "lockstep/src/support/text.hpp"
#include "lockstep/src/support/unicode.hpp"

#include <fmt/format.h>

#include <initializer_list>
#include <optional>

namespace lockstep::detail {
namespace {

struct Unit {
    std::string_view suffix;
    double scale;
};

[[noreturn]] void refuse(std::string_view option, std::string_view text, std::string_view wanted) {
    throw InputError(fmt::format("{}: found {}, expected {}", option, excerpt(text), wanted));
}

std::optional<double> scaled(std::string_view text, std::initializer_list<Unit> units) {
    const std::string_view digits = text.substr(0, text.find_first_not_of("0123456789."));
    const double value = number_from<double>(digits).value_or(0);
    for (const Unit& unit : units) {
        if (text.substr(digits.size()) == unit.suffix && value > 0) return value * unit.scale;
    }
    return std::nullopt;
}

}  // namespace

std::uint64_t parse_count(std::string_view option, std::string_view text, std::uint64_t low,
                          std::uint64_t high) {
    const auto value = number_from<std::uint64_t>(text);
    if (value && *value >= low && *value <= high) return *value;
    refuse(option, text, fmt::format("a whole number from {} to {}", low, high));
}

Seconds parse_duration(std::string_view option, std::string_view text) {
    constexpr double day = 86'400;
    const auto seconds =
        scaled(text, {{"", 1}, {"ms", 1e-3}, {"s", 1}, {"m", 60}, {"h", 3600}, {"d", day}});
    if (!seconds || *seconds > 3650 * day) {
        refuse(option, text,
               "a time above 0 and up to ten years, such as 500ms, 2s, 10m, 8h or 3d");
    }
    return Seconds(*seconds);
}

std::uint64_t parse_bytes(std::string_view option, std::string_view text) {
    const auto bytes = scaled(text, {{"", 1}, {"K", 0x1p10}, {"M", 0x1p20}, {"G", 0x1p30}});
    if (!bytes || *bytes < 0x1p20 || *bytes > 0x1p50) {
        refuse(option, text, "a size of at least 1M, such as 512M or 2G");
    }
    return static_cast<std::uint64_t>(*bytes);
}

std::string with_commas(std::uint64_t number) {
    if (number < 1000) return std::to_string(number);
    return fmt::format("{},{:03}", with_commas(number / 1000), number % 1000);
}

std::string counted(std::uint64_t number, std::string_view noun) {
    return fmt::format("{} {}{}", with_commas(number), noun, number == 1 ? "" : "s");
}

std::string duration_text(Seconds duration) {
    const double seconds = duration.count();
    if (seconds < 0.9995) return fmt::format("{:.0f} ms", seconds * 1000);
    if (seconds < 120) return fmt::format("{:.1f} s", seconds);
    const double days = seconds / 86'400;
    if (days >= 1000) return fmt::format("{:.0f} years", days / 365.25);
    if (days >= 10) return fmt::format("{:.0f} days", days);
    const auto whole = static_cast<std::uint64_t>(seconds);
    if (whole < 7200) return fmt::format("{} min {} s", whole / 60, whole % 60);
    return fmt::format("{} h {} min", whole / 3600, whole / 60 % 60);
}

std::string percent_text(std::uint64_t part, std::uint64_t whole) {
    if (part >= whole) return "100%";
    const std::uint64_t tenths = part * 1000 / whole;
    return fmt::format("{}.{}%", tenths / 10, tenths % 10);
}

}  // namespace lockstep::detail
