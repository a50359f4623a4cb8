#include "lockstep/src/choices/case_text.hpp"

#include <lockstep/detail/hash.hpp>
#include <lockstep/reader.hpp>

#include "lockstep/src/choices/transcript.hpp"
#include "lockstep/src/support/text.hpp"
#include "lockstep/src/support/units.hpp"

#include <fmt/format.h>

namespace lockstep::detail {
namespace {

constexpr std::string_view case_marker = "// case \"";

// Without names, notes and marks, which change with the source. A call is left open, since it may
// draw more once it is mended.
std::string bare_values(std::string_view transcript) {
    std::string values;
    for (std::string_view line : lines_of(transcript)) {
        if (line.starts_with("//")) continue;
        if (line.ends_with("goes wrong")) line.remove_suffix(wrong_call.size() - 3);
        const std::size_t sign = line.find(" = ");
        const bool is_call = line.ends_with(");") && sign > line.find('(');
        if (!values.empty()) values += '\n';
        values += is_call ? line.substr(0, line.size() - 2) : line.substr(sign + 1);
    }
    return values;
}

std::string seal_of(std::string_view values) {
    return fmt::format("#{}:{:08x}", values.size(), hash_text(0, values) >> 32);
}

std::size_t case_line_start(std::string_view text) {
    const std::size_t start = text.rfind('\n', text.find_last_not_of(" \t\r\n")) + 1;
    return text.substr(start).starts_with(case_marker) ? start : text.size();
}

}  // namespace

std::string case_line(std::string_view token) {
    return std::string(case_marker).append(token) += "\"\n";
}

std::string token_for(const Values& values) {
    std::string token;
    for (auto value = values.begin(); value != values.end();) {
        const auto next = std::find_if(value, values.end(), [&](Int it) { return it != *value; });
        token += next - value > 2 ? fmt::format("{}*{} ", *value, next - value)
                                  : fmt::format("{} ", *value);
        value = next - value > 2 ? next : value + 1;
    }
    return token;
}

std::string case_text(const Record& record, std::string transcript) {
    // On replay 0 always gives the simplest value, and makes longer runs.
    Values values;
    for (const Choice& it : record.choices)
        values.push_back(it.value == it.simplest() ? 0 : it.value);
    if (!transcript.empty() && !transcript.ends_with('\n')) transcript += '\n';
    return transcript + case_line(token_for(values) + seal_of(bare_values(transcript)));
}

bool is_property_case(std::string_view text) { return case_line_start(text) < text.size(); }

bool is_recorded(std::string_view text) {
    return token_of(text).find('#') != std::string_view::npos;
}

std::string_view token_of(std::string_view text) {
    text.remove_prefix(std::min(case_line_start(text) + case_marker.size(), text.size()));
    return text.substr(0, text.find('"'));
}

std::string_view shown_part(std::string_view text) { return text.substr(0, case_line_start(text)); }

Values values_in(std::string_view token) {
    constexpr std::uint64_t most_values = 1 << 20;
    Values values;
    for (Reader words(token.substr(0, token.find('#'))); !words.at_end();) {
        std::string_view word = words.word("");
        const bool negative = word.starts_with('-');
        word.remove_prefix(negative ? 1 : 0);
        const std::size_t star = word.find('*');
        const Int magnitude = parse_count("a choice", word.substr(0, star));
        const std::uint64_t times =
            star == std::string_view::npos
                ? 1
                : parse_count("a choice's count", word.substr(star + 1), 1,
                              most_values - std::min(most_values, values.size()));
        values.insert(values.end(), times, negative ? -magnitude : magnitude);
    }
    return values;
}

bool still_means(std::string_view token, std::string_view transcript) {
    const std::size_t start = token.find('#');
    if (start == std::string_view::npos) return true;
    const std::string_view seal = token.substr(start);
    const auto length = parse_count("a case's length", seal.substr(1, seal.find(':') - 1));
    return seal == seal_of(bare_values(transcript).substr(0, length));
}

}  // namespace lockstep::detail
