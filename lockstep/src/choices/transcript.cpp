#include "lockstep/src/choices/draws.hpp"

#include <lockstep/detail/draws.hpp>

#include "lockstep/src/choices/tape.hpp"
#include "lockstep/src/support/text.hpp"

#include <fmt/format.h>

#include <fstream>

namespace lockstep::detail {
namespace {

const std::vector<std::string>* argument_names = nullptr;
std::size_t arguments_shown = 0;
bool in_call = false;
std::string call_notes;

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

}  // namespace lockstep::detail
