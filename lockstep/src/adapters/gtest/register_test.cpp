#include "lockstep/src/adapters/gtest/register_test.hpp"

#include <lockstep/detail/mains.hpp>
#include <lockstep/gtest.hpp>

#include "lockstep/src/render/finding_text.hpp"
#include "lockstep/src/simulation/simulation.hpp"
#include "lockstep/src/subject/counts.hpp"
#include "lockstep/src/support/terminal.hpp"
#include "lockstep/src/support/text.hpp"
#include "lockstep/src/support/unicode.hpp"

#include <fmt/format.h>
#include <gtest/gtest.h>
#include <unistd.h>

#include <cstdlib>
#include <iostream>
#include <map>
#include <memory>

namespace lockstep::detail {
namespace {

class SuiteTest : public testing::Test {
public:
    explicit SuiteTest(std::function<void()> body) : body_(std::move(body)) {}

    // Where cases run in this process, an engine's exit(0) must not look like a pass.
    void TestBody() override {
        static pid_t testing_in = 0;
        [[maybe_unused]] static const int registered = std::atexit([] {
            if (testing_in != getpid()) return;
            print_note("the code under test called exit");
            std::_Exit(EXIT_FAILURE);
        });
        const std::unique_ptr<pid_t, void (*)(pid_t*)> running(&testing_in,
                                                               [](pid_t* it) { *it = 0; });
        testing_in = getpid();
        body_();
    }

private:
    std::function<void()> body_;
};

// Letters of other scripts stay as they are.
std::string identifier(const std::string& text) {
    std::string name = printable(text);
    std::ranges::replace_if(
        name, [](unsigned char c) { return c < 0x80 && std::isalnum(c) == 0; }, '_');
    return name;
}

void announce(const TestReport& report, const char* file, int line) {
    if (const auto* const skip = report.verdict.as<Rejected>()) GTEST_SKIP() << skip->by;
    if (!report.verdict.is<Passed>()) {
        ADD_FAILURE_AT(file, line)
            << (report.finding
                    ? finding_text(*report.finding,
                                   {.in_full = true, .remark = "found in " + report.found_in})
                    : report.verdict.as<Unchecked>()->why);
        return;
    }
    testing::Test::RecordProperty("cases", std::to_string(report.tally.cases));
    for (const auto& [name, score] : report.scores) {
        std::cout << fmt::format("  the highest score at {} was {}\n", name, score);
    }
    if (const auto rows = share_rows(report.tally); !rows.empty()) {
        std::cout << indented(table(rows, "rl")) << std::flush;
        testing::Test::RecordProperty("shares", table(rows, "rl"));
    }
}

}  // namespace

void take_test_flags(int& argc, char** argv) { testing::InitGoogleTest(&argc, argv); }

int run_all_tests() { return RUN_ALL_TESTS(); }

void register_test(const std::string& suite, const std::string& name, const char* file, int line,
                   const Test& body) {
    const auto run = [=](std::uint64_t repeat) {
        try {
            announce(body(repeat), file, line);
        } catch (const std::runtime_error& error) {
            announce({Unchecked{error.what()}}, file, line);
        }
    };
    // As a plain Test, so that a user's TEST can be in the same suite.
    testing::RegisterTest(suite.c_str(), name.c_str(), nullptr, nullptr, file, line,
                          [run, runs = std::uint64_t{0}]() mutable -> testing::Test* {
                              return new SuiteTest([run, repeat = runs++] { run(repeat); });
                          });
}

}  // namespace lockstep::detail

bool lockstep::register_properties(const Games& games) {
    using namespace detail;
    if (games.empty()) {
        register_test("lockstep", "has_a_game", __FILE__, __LINE__, [](std::uint64_t) {
            return TestReport{Unchecked{"register_properties was given no game"}};
        });
    }
    static std::map<std::pair<std::string, std::string>, int> uses;
    for (const AnyGame& game : games) {
        const std::string suite = identifier(game.simulation().info().name);
        for (const auto& [title, test] : tests_of(game)) {
            std::string name = identifier(title);
            if (const int use = ++uses[{suite, name}]; use > 1) name += '_' + std::to_string(use);
            register_test(suite, name, __FILE__, __LINE__, test);
        }
    }
    return true;
}
