#include <lockstep/gtest.hpp>

#include "lockstep/src/adapters/gtest/for_all.hpp"
#include "lockstep/src/game/case_file.hpp"
#include "lockstep/src/game/catalogue.hpp"
#include "lockstep/src/search/contained.hpp"
#include "lockstep/src/search/hunt.hpp"
#include "lockstep/src/search/in_process.hpp"
#include "lockstep/src/support/terminal.hpp"
#include "lockstep/src/support/text.hpp"

#include <fmt/format.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <cctype>
#include <climits>

namespace lockstep::detail {
namespace {

using Problem = std::optional<std::string>;

constexpr std::uint64_t default_cases = 300;
constexpr std::uint64_t cases_for_a_mutant = 20'000;
constexpr std::size_t candidates_per_shrinker = 8;

// What one test works with. It is read when the test runs, so that a bad value fails the test.
struct Context {
    explicit Context(const AnyGame& any) : game(any.erased()) {
        const auto seed_text = environment_value("LOCKSTEP_SEED").value_or("0");
        seed = seed_text == "random" ? fresh_seed() : parse_count("LOCKSTEP_SEED", seed_text);
        if (seed_text == "random") print_note(fmt::format("LOCKSTEP_SEED={}", seed));
        if (const auto text = environment_value("LOCKSTEP_CASES")) {
            cases = parse_count("LOCKSTEP_CASES", *text, 1, INT_MAX / 10);
        }
        const auto engine = environment_value("LOCKSTEP_ENGINE");
        engines = select_targets({any}, {game.info().name}, engine).front().engines;
    }

    Problem for_all(const CaseProperty& property) const {
        return for_all_cases(game, seed, static_cast<int>(cases), property);
    }

    Problem check_all(const CheckPlan& plan) const {
        return for_all([&](const AnyCase& input) { return check_here(game, input, plan); });
    }

    const ErasedGame& game;
    std::uint64_t seed = 0;
    std::uint64_t cases = default_cases;
    std::vector<EngineId> engines;
};

using Body = std::function<Problem(const Context&)>;

class PropertyTest : public testing::Test {
public:
    PropertyTest(AnyGame game, Body body) : game_(std::move(game)), body_(std::move(body)) {}

    void TestBody() override {
        if (const Problem problem = body_(Context(game_))) FAIL() << *problem;
    }

private:
    AnyGame game_;
    Body body_;
};

std::string identifier(std::string name) {
    std::ranges::replace_if(name, [](unsigned char c) { return std::isalnum(c) == 0; }, '_');
    return name;
}

void add_test(const AnyGame& game, const std::string& name, const Body& body) {
    testing::RegisterTest(identifier(game.erased().info().name).c_str(), identifier(name).c_str(),
                          nullptr, nullptr, __FILE__, __LINE__,
                          [game, body]() -> PropertyTest* { return new PropertyTest(game, body); });
}

Problem check_shrinkers(const ErasedGame& game, const AnyCase& input) {
    for (std::size_t shrinker = 0; shrinker < game.info().shrinkers; ++shrinker) {
        const auto candidates = game.candidates(shrinker, input);
        const std::size_t stride = candidates.count / candidates_per_shrinker + 1;
        for (std::size_t i = 0; i < candidates.count; i += stride) {
            const auto smaller = candidates.at(i);
            if (!smaller) continue;
            Problem problem = check_text_form(game, *smaller);
            if (game.same(*smaller, input) || game.size(*smaller) > game.size(input)) {
                problem = "it is no simpler than\n" + indented(game.print(input));
            }
            if (problem)
                return fmt::format("shrinker {} gives a bad case: {}", shrinker + 1, *problem);
        }
    }
    return std::nullopt;
}

Problem check_regressions(const Context& it) {
    for (const std::string& text : it.game.info().regressions) {
        if (Problem problem = check_here(it.game, parse_case(it.game, text), {it.engines})) {
            return problem;
        }
    }
    return std::nullopt;
}

// In a worker, since a mutant may crash or hang.
Problem check_caught(const Context& it, EngineId mutant) {
    prepare_engine(it.game.info(), mutant);
    const Hunt result = hunt(it.game, Schedule(it.game, it.seed), mutant,
                             {.cases = std::max(it.cases, cases_for_a_mutant)}, Limits{});
    if (result.failure) return std::nullopt;
    return fmt::format("it survived {} with LOCKSTEP_SEED={}", counted(result.cases, "case"),
                       it.seed);
}

void add_agreement_tests(const AnyGame& game) {
    const GameInfo& info = game.erased().info();
    std::vector<EngineId> engines = engines_of_kind(info, EngineKind::real);
    if (const auto chosen = engine_named(info, environment_value("LOCKSTEP_ENGINE").value_or(""))) {
        engines = {*chosen};
    }
    for (const EngineId engine : engines) {
        add_test(game, info.engines[engine].name + " agrees with oracle",
                 [engine](const Context& it) {
                     CheckPlan plan = plan_for(engine);
                     plan.relations = false;
                     return it.check_all(plan);
                 });
    }
}

void add_tests(const AnyGame& game) {
    const GameInfo& info = game.erased().info();
    add_agreement_tests(game);
    for (const auto* names : {&info.invariants, &info.relations}) {
        for (const std::string& name : *names) {
            add_test(game, name + " holds", [name](const Context& it) {
                return it.check_all({.engines = it.engines, .only = name});
            });
        }
    }
    add_test(game, "printing then parsing gives the same case", [](const Context& it) {
        return it.for_all([&](const AnyCase& input) { return check_text_form(it.game, input); });
    });
    if (info.shrinkers > 0) {
        add_test(game, "shrinkers give valid simpler cases", [](const Context& it) {
            // Shrinking with a broken shrinker might never end, so this is a plain loop.
            const Schedule schedule(it.game, it.seed);
            Problem problem;
            for (std::uint64_t number = 0; number < it.cases && !problem; ++number) {
                problem = check_shrinkers(it.game, schedule.case_at(number));
            }
            return problem;
        });
    }
    if (!info.regressions.empty()) add_test(game, "regressions pass", check_regressions);
    for (const EngineId mutant : engines_of_kind(info, EngineKind::mutant)) {
        add_test(game, info.engines[mutant].name + " is caught",
                 [mutant](const Context& it) { return check_caught(it, mutant); });
    }
}

}  // namespace
}  // namespace lockstep::detail

bool lockstep::register_properties(const Games& games) {
    for (const AnyGame& game : games) detail::add_tests(game);
    return true;
}
