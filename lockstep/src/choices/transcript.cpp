#include "lockstep/src/choices/transcript.hpp"

#include <lockstep/detail/draws.hpp>
#include <lockstep/detail/hash.hpp>
#include <lockstep/reader.hpp>

#include "lockstep/src/choices/tape.hpp"
#include "lockstep/src/support/text.hpp"
#include "lockstep/src/support/units.hpp"

#include <fmt/format.h>

#include <fstream>

namespace lockstep::detail {
namespace {

constexpr std::string_view case_marker = "// case \"";
// The call in hand has this until it returns, so a crash leaves it in place.
constexpr std::string_view wrong_call = ");  // <- goes wrong\n";

const std::vector<std::string>* argument_names = nullptr;
std::size_t arguments_shown = 0;
bool in_call = false;
std::string call_notes;

std::string trimmed(std::string_view text) {
    text.remove_prefix(std::min(text.find_first_not_of(" \t"), text.size()));
    return std::string(text.substr(0, text.find_last_not_of(" \t") + 1));
}

// "const auto at", if the source is at hand and has the draw on the right of an "=".
std::string declared_at(std::source_location where) {
    std::ifstream source(where.file_name());
    std::string line;
    for (auto number = where.line(); number > 0; --number) std::getline(source, line);
    const std::size_t sign = line.find('=');
    const std::string right = trimmed(line.substr(std::min(sign + 1, line.size())));
    if (source && sign != std::string::npos &&
        (right.starts_with("draw(") || right.starts_with("lockstep::draw("))) {
        return trimmed(line.substr(0, sign));
    }
    return fmt::format("auto drawn_on_line_{}", where.line());
}

void show_value(const std::string& name, const std::string& value) {
    if (in_call) {
        tape->write(fmt::format("{}{}{}{}", arguments_shown++ == 0 ? "" : ", ", value, wrong_call,
                                call_notes),
                    wrong_call.size() + call_notes.size());
    } else {
        tape->write(fmt::format("{} = {};\n", name, value));
    }
}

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

bool showing = false;

void begin_transcript(const std::vector<std::string>& parameters) {
    argument_names = &parameters;
    arguments_shown = 0;
    in_call = false;
    showing = true;
}

void show_argument(const std::string& value) {
    if (in_call) return show_value("", value);
    const std::size_t index = arguments_shown++;
    show_value(index < argument_names->size() ? (*argument_names)[index]
                                              : fmt::format("auto argument_{}", index + 1),
               value);
}

void show_draw(const std::string& value, std::source_location where) {
    show_value(in_call ? "" : declared_at(where), value);
}

void show_note(std::string_view text) {
    const std::string lines = indented(text, "// ");
    tape->write(lines);
    if (in_call) call_notes += lines;
}

void show_call(std::string_view name) {
    tape->write(fmt::format("{}({}", name, wrong_call));
    in_call = true;
    arguments_shown = 0;
    call_notes.clear();
}

void end_call() {
    tape->write(");\n" + call_notes, wrong_call.size() + call_notes.size());
    in_call = false;
}

std::vector<std::string> split_list(std::string_view text) {
    if (text.starts_with('(') && text.ends_with(')')) text = text.substr(1, text.size() - 2);
    std::vector<std::string> parts;
    int depth = 0;
    std::size_t start = 0;
    for (std::size_t at = 0; at <= text.size() && !text.empty(); ++at) {
        const char mark = at < text.size() ? text[at] : ',';
        depth += std::string_view("<([{").find(mark) != std::string_view::npos ? 1 : 0;
        depth -= std::string_view(">)]}").find(mark) != std::string_view::npos ? 1 : 0;
        if (mark != ',' || (depth > 0 && at < text.size())) continue;
        parts.push_back(trimmed(text.substr(start, at - start)));
        start = at + 1;
    }
    return parts;
}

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
