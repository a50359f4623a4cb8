#include "lockstep/src/choices/case_text.hpp"

#include <lockstep/detail/hash.hpp>
#include <lockstep/reader.hpp>

#include "lockstep/src/choices/draws.hpp"
#include "lockstep/src/support/text.hpp"
#include "lockstep/src/support/unicode.hpp"
#include "lockstep/src/support/units.hpp"

#include <fmt/format.h>

namespace lockstep::detail {
namespace {

constexpr std::string_view case_marker = "// case \"";

// Of "open_1 = open();". A call that went wrong may make one once it is mended.
std::string_view without_handles(std::string_view line) {
    const std::size_t sign = line.find(" = ");
    if (sign == std::string_view::npos) return line;
    const std::string_view call = line.substr(sign + 3);
    const std::string_view name = call.substr(0, call.find('('));
    return name != call && line.starts_with(std::string(name) + '_') &&
                   std::isdigit(static_cast<unsigned char>(line[name.size() + 1])) != 0
               ? call
               : line;
}

// Without names, notes and marks, which change with the source. A call is left open, since it may
// draw more once it is mended.
std::string bare_values(std::string_view transcript) {
    std::string values;
    for (std::string_view line : lines_of(transcript)) {
        if (line.starts_with("//")) continue;
        if (line.ends_with("goes wrong")) line.remove_suffix(wrong_call.size() - 3);
        line = without_handles(line);
        const std::size_t sign = line.find(" = ");
        const bool is_call = line.ends_with(");") && sign > line.find('(');
        if (!values.empty()) values += '\n';
        values += is_call ? line.substr(0, line.size() - 2) : line.substr(sign + 1);
    }
    return values;
}

// They differ from run to run, and all have twelve digits.
std::string without_addresses(std::string values) {
    for (auto at = values.find("0x"); at != std::string::npos; at = values.find("0x", at + 2)) {
        const std::size_t end =
            std::min(values.find_first_not_of("0123456789abcdef", at + 2), values.size());
        if (end - at == 14 && values[at + 2] >= '5') values.replace(at + 2, 12, 12, '0');
    }
    return values;
}

// Seals have every NaN as NAN.
std::string with_plain_nans(std::string values) {
    for (const char* const start : {"std::bit_cast<float>(0x", "std::bit_cast<double>(0x"}) {
        for (auto at = values.find(start); at != std::string::npos; at = values.find(start, at))
            values.replace(at, values.find(')', at) + 1 - at, "NAN");
    }
    return with_replaced(values, "-NAN", "NAN");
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
        if (*value < 0) token += '-';
        token += std::to_string(static_cast<std::uint64_t>(*value < 0 ? -*value : *value));
        if (next - value > 2) token.append("*") += std::to_string(next - value);
        token += ' ';
        value = next - value > 2 ? next : value + 1;
    }
    return token;
}

Input drawn_input(const Case& drawn) {
    if (const auto* const it = drawn.as<Choices>()) {
        return {drawn, it->shown + case_line(token_for(it->values) + it->seal), it->values.size()};
    }
    if (const auto* const it = drawn.as<Seeded>()) {
        return {drawn, case_line(fmt::format("seed {} {}{}", it->seed, it->ordinal,
                                             it->is_plain ? "" : " all"))};
    }
    if (const auto* const it = drawn.as<Given>()) {
        if (it->example)
            return {drawn, case_line(fmt::format("example {} {}", *it->example, it->bytes))};
        std::string token = "file ";
        constexpr std::string_view digits = "0123456789abcdef";
        for (const std::size_t byte : Bytes(it->bytes.begin(), it->bytes.end()))
            token += {digits[byte / 16], digits[byte % 16]};
        return {drawn, case_line(token)};
    }
    if (const auto* const it = drawn.as<Enumerated>()) {
        const auto [span, up_to, last_size, most_options, is_sampled] = it->numbering;
        return {drawn, case_line(fmt::format("number {} {} {} {} {} {:d}", it->index, span, up_to,
                                             last_size, most_options, is_sampled))};
    }
    std::string token = "bytes ";
    for (const int byte : std::get<Bytes>(drawn)) token += std::to_string(byte) + ' ';
    return {drawn, case_line(token)};
}

std::optional<Case> drawn_case_in(std::string_view text) {
    if (case_line_start(text) == text.size()) return std::nullopt;
    const std::string_view token = token_of(text);
    Reader words(token);
    if (token.starts_with("seed ")) {
        words.word("");
        const std::uint64_t seed = parse_count("a case's seed", words.word("a seed"));
        return Seeded{0, parse_count("a case's ordinal", words.word("an ordinal")), seed,
                      words.at_end()};
    }
    if (token.starts_with("example ")) {
        words.word("");
        return Given{parse_count("an example's number", words.word("a number")),
                     std::string(words.at_end() ? "" : words.word(""))};
    }
    if (token.starts_with("file ")) {
        Given file;
        for (auto digits = token.substr(5); !digits.empty(); digits.remove_prefix(2)) {
            const auto byte = number_from<std::uint8_t>(digits.substr(0, 2), 16);
            if (!byte || digits.size() < 2)
                throw InputError("a case's file: found " + excerpt(digits) +
                                 ", expected pairs of hexadecimal digits");
            file.bytes += static_cast<char>(*byte);
        }
        return file;
    }
    if (token.starts_with("number ")) {
        words.word("");
        const auto next = [&] { return parse_count("a case's number", words.word("a number")); };
        const std::uint64_t index = next();
        return Enumerated{{next(), next(), next(), next(), next() != 0}, index};
    }
    if (token.starts_with("bytes ")) {
        Bytes bytes;
        for (words.word(""); !words.at_end();) {
            bytes.push_back(static_cast<std::uint8_t>(words.number("a byte", 0, UINT8_MAX)));
        }
        return bytes;
    }
    return Choices{{},
                   values_in(token),
                   std::string(shown_part(text)),
                   std::string(token.substr(std::min(token.find('#'), token.size())))};
}

Input recorded_input(const Record& record, const std::string& transcript) {
    Choices recorded{{},
                     {},
                     indented(transcript, ""),
                     seal_of(without_addresses(with_plain_nans(bare_values(transcript))))};
    // On replay 0 always gives the simplest value, and makes longer runs.
    for (const Choice& it : record.choices)
        recorded.values.push_back(it.is_simplest() ? 0 : it.value);
    Input input = drawn_input(std::move(recorded));
    // Steps down a foreign generator's tree make a case simpler.
    input.size -=
        static_cast<std::size_t>(std::ranges::count_if(record.choices, [](const Choice& it) {
            return it.is_step && (!it.is_switch || it.value == 0);
        }));
    return input;
}

std::string_view token_of(std::string_view text) {
    text.remove_prefix(std::min(case_line_start(text) + case_marker.size(), text.size()));
    return text.substr(0, text.find('"'));
}

bool is_given(std::string_view text) {
    return token_of(text).starts_with("example ") || token_of(text).starts_with("file ");
}

std::string_view shown_part(std::string_view text) { return text.substr(0, case_line_start(text)); }

Values values_in(std::string_view token) {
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
                              most_choices - std::min(most_choices, values.size()));
        values.insert(values.end(), times, negative ? -magnitude : magnitude);
    }
    return values;
}

bool shows_all_values(std::string_view text) {
    const std::string values = bare_values(shown_part(text));
    return token_of(text).empty() ||
           (values.find("{/* ") == std::string::npos && without_addresses(values) == values);
}

bool still_means(const Choices& stored, std::string_view transcript) {
    const std::string& seal = stored.seal;
    const auto length = parse_count("a case's length", seal.substr(1, seal.find(':') - 1));
    const std::string values = bare_values(transcript);
    // Earlier releases sealed what looks like an address, or like one of those NaNs, as it was.
    return seal == seal_of(without_addresses(with_plain_nans(values)).substr(0, length)) ||
           seal == seal_of(with_plain_nans(values).substr(0, length)) ||
           seal == seal_of(values.substr(0, length));
}

}  // namespace lockstep::detail
