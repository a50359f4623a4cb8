#include "lockstep/src/adapters/gtest/property_case.hpp"

#include "lockstep/src/choices/case_text.hpp"
#include "lockstep/src/support/text.hpp"
#include "lockstep/src/support/units.hpp"

#include <fmt/format.h>

namespace lockstep::detail {

AnyCase parse_property_case(std::string_view text) {
    const std::string_view token = token_of(text);
    Reader words(token);
    if (token.starts_with("seed ")) {
        words.word("");
        const std::uint64_t seed = parse_count("a case's seed", words.word("a seed"));
        return SeededCase{seed, parse_count("a case's ordinal", words.word("an ordinal"))};
    }
    if (token.starts_with("bytes ")) {
        ScriptedCase bytes;
        for (words.word(""); !words.at_end();) {
            bytes.push_back(static_cast<std::uint8_t>(words.number("a byte", 0, UINT8_MAX)));
        }
        return bytes;
    }
    return RecordedCase{values_in(token), std::string(text)};
}

std::string print_property_case(const AnyCase& input) {
    if (const auto* const it = std::any_cast<SeededCase>(&input)) {
        return case_line(fmt::format("seed {} {}", it->seed, it->ordinal));
    }
    if (const auto* const bytes = std::any_cast<ScriptedCase>(&input)) {
        std::vector<std::string> numbers;
        for (const int byte : *bytes) numbers.push_back(std::to_string(byte));
        return case_line("bytes " + joined(numbers, " "));
    }
    return std::any_cast<const RecordedCase&>(input).text;
}

}  // namespace lockstep::detail
