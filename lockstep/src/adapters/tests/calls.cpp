// for_all and agree.

#include <lockstep/for_all.hpp>

#include "lockstep/src/adapters/tests/testing.hpp"
#include "lockstep/src/property/adapters.hpp"
#include "lockstep/src/property/case_report.hpp"
#include "lockstep/src/support/files.hpp"
#include "lockstep/src/support/text.hpp"
#include "lockstep/src/support/unicode.hpp"

#include <fmt/format.h>

#include <fstream>
#include <iostream>
#include <map>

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

// A test's later calls are numbered.
std::string unique_name(const std::string& name) {
    static std::map<std::string, int> calls;
    const int number = ++calls[name];
    return printable(number == 1 ? name : fmt::format("{} #{}", name, number));
}

void conclude_alone(const TestOutcome& outcome, const char* /*file*/, int /*line*/) {
    if (outcome.kind == TestOutcome::failed) throw PropertyFailure(outcome.message);
    std::cout << outcome.message << std::flush;
}

}  // namespace

void report_false(std::source_location where) {
    const NotUnderTest ours;
    report_failure(checks::assertion, "false",
                   "returned false at " + source_place(where.file_name(), where.line()) + '\n');
}

bool check_call(Declaration declaration, const Settings& settings) {
    if (CaseReport::current != nullptr)
        throw std::logic_error("for_all or agree was called inside a property; use draw");
    TestInHand test{Path(declaration.file).filename()};
    auto conclude = conclude_alone;
    for (const Adapter& it : all_adapters()) {
        if (auto own = it.test_in_hand())
            std::tie(test, conclude) = std::pair(std::move(*own), it.conclude);
    }
    const std::string name = unique_name(settings.name.empty() ? test.name : settings.name);
    if (is_for_another(name)) return true;
    const std::string text =
        declaration.is_agreement ? "" : parameters_at(declaration.file, declaration.line);
    declaration.name = name.c_str();
    declaration.text = text.c_str();
    Property property(declaration, {}, {settings.cases, settings.timeout, settings.memory});
    for (const std::string& pin : settings.pins) property.pin(pin);
    const TestOutcome outcome = run_property(property, test, 0);
    // The rest of the test may hold the call that is wanted, so it is not skipped.
    if (outcome.kind != TestOutcome::skipped || !outcome.message.empty())
        conclude(outcome, declaration.file, declaration.line);
    return outcome.kind != TestOutcome::failed;
}

}  // namespace lockstep::detail
