#include <lockstep/detail/simulation.hpp>
#include <lockstep/gtest.hpp>

#include "lockstep/src/adapters/gtest/register_test.hpp"
#include "lockstep/src/simulation/suite.hpp"
#include "lockstep/src/support/unicode.hpp"

#include <algorithm>
#include <cctype>
#include <map>

namespace lockstep::detail {
namespace {

// Letters of other scripts stay as they are.
std::string identifier(const std::string& text) {
    std::string name = printable(text);
    std::ranges::replace_if(
        name, [](unsigned char c) { return c < 0x80 && std::isalnum(c) == 0; }, '_');
    return name;
}

void add_test(const AnyGame& game, const std::string& title,
              const std::function<TestReport(const GameSuite&)>& check) {
    const std::string suite = identifier(game.simulation().info().name);
    std::string name = identifier(title);
    static std::map<std::string, int> uses;
    if (const int use = ++uses[suite + '.' + name]; use > 1) name += '_' + std::to_string(use);
    register_test(suite, name, __FILE__, __LINE__, [=](std::uint64_t repeat) {
        return check(GameSuite(game.simulation(), repeat));
    });
}

void add_tests(const AnyGame& game) {
    const SubjectInfo& info = game.simulation().info();
    const auto is_real = [](const EngineInfo& it) { return it.kind == EngineKind::real; };
    for (EngineId id = 0; id < info.engines.size(); ++id) {
        // Without a real engine, the oracle's test is the place for LOCKSTEP_ENGINE.
        if (id == oracle_id ? std::ranges::any_of(info.engines, is_real)
                            : !is_real(info.engines[id]))
            continue;
        add_test(game, info.engines[id].name + " agrees with oracle",
                 [id](const GameSuite& it) { return it.agrees(id); });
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
        detail::register_test("lockstep", "has_a_game", __FILE__, __LINE__, [](std::uint64_t) {
            return detail::TestReport{detail::Unchecked{"register_properties was given no game"}};
        });
    }
    for (const AnyGame& game : games) detail::add_tests(game);
    return true;
}
