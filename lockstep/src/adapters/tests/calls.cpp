// for_all and agree.

#include <lockstep/for_all.hpp>

#include "lockstep/src/adapters/tests/testing.hpp"
#include "lockstep/src/execute/afresh.hpp"
#include "lockstep/src/property/adapters.hpp"
#include "lockstep/src/property/case_report.hpp"
#include "lockstep/src/support/files.hpp"
#include "lockstep/src/support/text.hpp"
#include "lockstep/src/support/unicode.hpp"

#include <fmt/format.h>

#include <fstream>
#include <iostream>
#include <map>
#include <mutex>

namespace lockstep::detail {
namespace {

// "(int row)", if the source is at hand and has a lambda straight after "for_all(".
std::string parameters_at(const char* file, int line) {
    std::ifstream source(file);
    std::string text;
    std::string next;
    for (int number = 1; number < line + 4 && std::getline(source, next); ++number) {
        if (number >= line) text += next + ' ';
    }
    constexpr std::string_view call = "for_all(";
    const std::size_t at = text.find(call);
    const std::string rest = at == std::string::npos ? "" : trimmed(text.substr(at + call.size()));
    const std::size_t open = rest.find("](");
    if (!rest.starts_with('[') || open != rest.find(']') || open == std::string::npos) return "";
    return rest.substr(open + 1, rest.find(')', open) - open);
}

// Calls that are repeated are numbered.
std::string numbered(const std::string& name) {
    static std::map<std::string, int> calls;
    const int number = ++calls[name];
    return printable(number == 1 ? name : fmt::format("{} #{}", name, number));
}

// A later call is known by how far it is below its test's first. Unlike its order, that does not
// depend on which calls ran. Unlike its line, it outlasts an edit of the rest of the file.
std::string name_of(const Declaration& call, const std::string& test, const std::string& given) {
    static std::map<std::string, std::pair<std::string, int>> firsts;
    if (!given.empty()) return numbered(test + ": " + given);
    const auto& [file, line] = firsts.try_emplace(test, call.file, call.line).first->second;
    if (file != call.file) return numbered(test + " at " + source_place(call.file, call.line));
    return numbered(line == call.line ? test : fmt::format("{} {:+}", test, call.line - line));
}

void conclude_alone(const TestOutcome& outcome, const char* /*file*/, int /*line*/) {
    if (outcome.kind == TestOutcome::failed) throw PropertyFailure(outcome.message);
    std::cout << outcome.message << std::flush;
}

}  // namespace

void report_false(std::source_location where, std::string_view why) {
    const NotUnderTest ours;
    report_failure(
        checks::assertion, "false",
        fmt::format("returned false at {}{}{}\n", source_place(where.file_name(), where.line()),
                    why.empty() ? "" : ":\n", why));
}

bool check_call(Declaration declaration, const Settings& settings, std::vector<Example> examples) {
    if (is_in_case())
        throw std::logic_error("for_all or agree was called inside a property; use draw");
    static std::mutex calling;
    const std::unique_lock lock(calling, std::try_to_lock);
    if (!lock) throw std::logic_error("for_all and agree cannot run on two threads at once");
    TestInHand test{Path(declaration.file).filename()};
    auto conclude = conclude_alone;
    for (const Adapter& it : all_adapters()) {
        if (auto own = it.test_in_hand())
            std::tie(test, conclude) = std::pair(std::move(*own), it.conclude);
    }
    // When its test is run alone, another call may come first.
    const std::string place =
        numbered(fmt::format("{}:{} in {}", declaration.file, declaration.line, test.name));
    const std::string name =
        subject_of_fresh_worker() ? place : name_of(declaration, test.name, settings.name);
    if (is_for_another(name) && is_for_another(place)) return true;
    test.place = place;
    const std::string text =
        declaration.is_agreement ? "" : parameters_at(declaration.file, declaration.line);
    declaration.name = name.c_str();
    declaration.text = text.c_str();
    Property property(declaration, {}, {settings.cases, settings.timeout, settings.memory});
    for (Example& it : examples) property.add_example(std::move(it));
    if (!settings.seeds.empty()) add_seeds(property, settings.seeds);
    if (!settings.dictionary.empty()) add_dictionary(property, settings.dictionary);
    for (const std::string& pin : settings.pins) property.pin(pin);
    const TestOutcome outcome = run_property(property, test, 0);
    // The rest of the test may hold the call that is wanted, so it is not skipped.
    if (outcome.kind != TestOutcome::skipped || !outcome.message.empty())
        conclude(outcome, declaration.file, declaration.line);
    return outcome.kind != TestOutcome::failed;
}

}  // namespace lockstep::detail
