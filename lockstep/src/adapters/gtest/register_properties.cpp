#include <lockstep/gtest.hpp>

#include "lockstep/src/adapters/gtest/game_suite.hpp"
#include "lockstep/src/support/terminal.hpp"
#include "lockstep/src/support/unicode.hpp"

#include <gtest/gtest.h>
#include <unistd.h>

#include <algorithm>
#include <cctype>
#include <cstdlib>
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

void add_test(const AnyGame& game, const std::string& title,
              const std::function<Problem(const GameSuite&)>& check,
              std::optional<EngineId> engine = std::nullopt) {
    const std::string suite = identifier(game.erased().info().name);
    std::string name = identifier(title);
    static std::map<std::string, int> uses;
    if (const int use = ++uses[suite + '.' + name]; use > 1) name += '_' + std::to_string(use);
    const auto body = [=] {
        const GameSuite tests(game);
        if (const auto excuse = engine ? tests.excuse_for(*engine) : std::nullopt)
            GTEST_SKIP() << *excuse;
        if (const Problem problem = check(tests)) FAIL() << *problem;
    };
    // As a plain Test, so that a user's TEST can be in the same suite.
    testing::RegisterTest(suite.c_str(), name.c_str(), nullptr, nullptr, __FILE__, __LINE__,
                          [body]() -> testing::Test* { return new SuiteTest(body); });
}

void add_tests(const AnyGame& game) {
    const GameInfo& info = game.erased().info();
    const auto is_real = [](const EngineInfo& it) { return it.kind == EngineKind::real; };
    for (EngineId id = 0; id < info.engines.size(); ++id) {
        // Without a real engine, the oracle's test is the place for LOCKSTEP_ENGINE.
        if (id == oracle_id ? std::ranges::any_of(info.engines, is_real)
                            : !is_real(info.engines[id]))
            continue;
        add_test(
            game, info.engines[id].name + " agrees with oracle",
            [id](const GameSuite& it) { return it.agrees(id); }, id);
    }
    for (const auto* names : {&info.invariants, &info.relations}) {
        for (const std::string& name : *names) {
            add_test(game, name + " holds", [name](const GameSuite& it) { return it.holds(name); });
        }
    }
    add_test(game, "printing then parsing gives the same case", &GameSuite::text_form_round_trips);
    if (info.shrinkers > 0)
        add_test(game, "shrinkers give valid simpler cases", &GameSuite::shrinkers_are_sound);
    if (!info.regressions.empty()) add_test(game, "regressions pass", &GameSuite::regressions_pass);
    for (EngineId id = 0; id < info.engines.size(); ++id) {
        if (info.engines[id].kind != EngineKind::mutant) continue;
        add_test(game, info.engines[id].name + " is caught",
                 [id](const GameSuite& it) { return it.is_caught(id); });
    }
}

}  // namespace
}  // namespace lockstep::detail

bool lockstep::register_properties(const Games& games) {
    if (games.empty()) {
        testing::RegisterTest("lockstep", "has_a_game", nullptr, nullptr, __FILE__, __LINE__,
                              []() -> testing::Test* {
                                  return new detail::SuiteTest(
                                      [] { FAIL() << "register_properties was given no game"; });
                              });
    }
    for (const AnyGame& game : games) detail::add_tests(game);
    return true;
}
