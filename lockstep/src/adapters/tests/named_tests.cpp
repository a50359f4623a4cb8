// Properties and games as tests, for any framework.

#include <lockstep/detail/framework.hpp>

#include "lockstep/src/execute/afresh.hpp"
#include "lockstep/src/property/property.hpp"
#include "lockstep/src/render/finding_text.hpp"
#include "lockstep/src/simulation/simulation.hpp"
#include "lockstep/src/subject/counts.hpp"
#include "lockstep/src/support/terminal.hpp"
#include "lockstep/src/support/text.hpp"
#include "lockstep/src/support/traps.hpp"
#include "lockstep/src/support/unicode.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <csignal>
#include <cstdlib>
#include <iostream>
#include <map>

namespace lockstep::detail {
namespace {

// Under a debugger cases run in this process, where an exit(0) must not look like a pass.
auto refuse_exit() {
    static pid_t testing_in = 0;
    [[maybe_unused]] static const int registered = std::atexit([] {
        if (testing_in != getpid() || beacon->most_resident != 0) return;
        print_note("the code under test called exit");
        std::_Exit(EXIT_FAILURE);
    });
    testing_in = is_being_debugged() ? getpid() : 0;
    return std::unique_ptr<pid_t, void (*)(pid_t*)>(&testing_in, [](pid_t* it) { *it = 0; });
}

TestOutcome outcome_of(const TestReport& report) {
    if (const auto* const skip = report.verdict.as<Rejected>())
        return {TestOutcome::skipped, printable(skip->by)};
    if (const auto* const it = report.verdict.as<Unchecked>())
        return {TestOutcome::failed, it->why};
    if (report.finding) {
        const std::string text = finding_text(
            *report.finding, {.in_full = true, .remark = "found in " + report.found_in});
        if (report.interrupt != 0) {
            std::cout << text << std::endl;  // NOLINT(performance-avoid-endl)
            std::raise(report.interrupt);
        }
        return {TestOutcome::failed, text};
    }
    TestOutcome outcome{TestOutcome::passed, "", {{"cases", std::to_string(report.tally.cases)}}};
    if (report.is_exhaustive) {
        std::cout << "  exhaustive: " << counted(report.tally.cases, "case")
                  << " checked, and there is no other\n";
        outcome.records.emplace_back("exhaustive", "true");
    }
    if (report.tally.worst.exists()) {
        std::cout << indented(worst_text(report.tally.worst));
        outcome.records.emplace_back("worst", worst_text(report.tally.worst));
    }
    for (const auto& [name, score] : report.scores) {
        if (name != error_target)
            std::cout << fmt::format("  the highest score at {} was {}\n", name, score);
    }
    if (const auto rows = share_rows(report.tally); !rows.empty()) {
        std::cout << indented(table(rows, "rl")) << std::flush;
        outcome.records.emplace_back("shares", table(rows, "rl"));
    }
    return outcome;
}

NamedTest named(std::string suite, std::string name, const Test& test) {
    return {std::move(suite), std::move(name),
            [test, runs = std::make_shared<std::uint64_t>()](
                std::vector<std::string> arguments) -> TestOutcome {
                arguments_for_fresh_worker = std::move(arguments);
                const NoTraps ours;
                users_traps = ours.before;
                const auto guard = refuse_exit();
                try {
                    return outcome_of(test((*runs)++));
                } catch (const std::runtime_error& error) {
                    return {TestOutcome::failed, error.what()};
                }
            }};
}

// Letters of other scripts stay as they are.
std::string identifier(const std::string& text) {
    std::string name = printable(text);
    std::ranges::replace_if(
        name, [](unsigned char c) { return c < 0x80 && std::isalnum(c) == 0; }, '_');
    return name;
}

}  // namespace

NamedTest test_for(const Property& property) {
    const std::string& name = property.info().name;
    return named(name.substr(0, name.find('.')), name.substr(name.find('.') + 1),
                 [&property](std::uint64_t repeat) { return test_property(property, repeat); });
}

std::vector<NamedTest> tests_for(const Games& games) {
    if (games.empty()) {
        return {named("lockstep", "has_a_game", [](std::uint64_t) {
            return TestReport{Unchecked{"register_properties was given no game"}};
        })};
    }
    static std::map<std::pair<std::string, std::string>, int> uses;
    std::vector<NamedTest> all;
    for (const AnyGame& game : games) {
        const std::string suite = identifier(game.simulation().info().name);
        for (const auto& [title, test] : tests_of(game)) {
            std::string name = identifier(title);
            if (const int use = ++uses[{suite, name}]; use > 1) name += '_' + std::to_string(use);
            all.push_back(named(suite, name, test));
        }
    }
    return all;
}

}  // namespace lockstep::detail
