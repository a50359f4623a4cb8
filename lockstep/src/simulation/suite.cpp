#include "lockstep/src/simulation/simulation.hpp"

#include "lockstep/src/search/shrinking.hpp"
#include "lockstep/src/search/survey.hpp"
#include "lockstep/src/simulation/mutant_score.hpp"
#include "lockstep/src/subject/catalogue.hpp"

#include <fmt/format.h>

namespace lockstep::detail {
namespace {

constexpr std::uint64_t cases_for_a_game = 300;
constexpr std::uint64_t cases_for_a_mutant = 20'000;
constexpr std::size_t candidates_per_shrinker = 8;

Result check_candidates(const Subject& game, const Case& input) {
    const std::size_t size = game.describe(input).size;
    for (std::size_t shrinker = 0; shrinker < game.info().shrinkers; ++shrinker) {
        const auto candidates = game.simpler(shrinker, input);
        const Actor actor = beacon->actor;
        const std::size_t stride = candidates.count / candidates_per_shrinker + 1;
        for (std::size_t i = 0; i < candidates.count; i += stride) {
            const auto smaller = candidates.at(i);
            const Reason fault = smaller ? candidate_fault(game, input, size, *smaller) : Reason();
            if (!fault) continue;
            const Picture offered{{}, game.describe(*smaller).text};
            return {Failed{{{actor, "candidates", "offers a case that " + *fault, {}, offered}}}};
        }
    }
    return {Passed()};
}

// Made for each test as it runs.
struct Suite {
    const Subject& game;
    TestRun test;
    std::vector<EngineId> engines =
        select({&game}, {game.info().name}, environment_value("LOCKSTEP_ENGINE"))[0].engines;

    TestReport agrees(EngineId engine) const {
        const auto& all = game.info().engines;
        if (!all[engine].options.available) return {Rejected{"this CPU cannot run it"}};
        // A mutant or the oracle has no test of its own, and takes the default engine's.
        const bool is_guest = engines.empty() || all[engines.front()].kind != EngineKind::real;
        if (is_guest ? engine != require_engine(game.info(), std::nullopt)
                     : std::ranges::count(engines, engine) == 0) {
            return {Rejected{"LOCKSTEP_ENGINE names another engine"}};
        }
        return test.check_generated({is_guest ? engines : std::vector{engine}, false});
    }

    TestReport text_form_round_trips() const {
        if (const auto warning = survey_generators(test.executor_with({})).warning)
            print_note("warning: " + *warning);
        return test.check_generated({}, false, [&](const Case& input, auto&&...) -> Result {
            const Reason fault = text_form_fault(game, input, game.describe(input).text);
            if (!fault) return {Passed()};
            return {Failed{{{{.role = Role::printer}, "text-form", "gives text that " + *fault}}}};
        });
    }

    TestReport shrinkers_are_sound() const {
        return test.check_generated(
            {}, false, [&](const Case& input, auto&&...) { return check_candidates(game, input); });
    }

    TestReport is_caught(EngineId mutant) const {
        Budget budget{std::max(test.cases, cases_for_a_mutant)};
        // Always in a worker, since a mutant may be meant to crash or hang.
        const Executor executor = make_executor(game, {mutant}, Limits{});
        if (catch_mutant(executor, mutant, Schedule(game.info(), test.seed), budget,
                         test.may_guide))
            return {Passed(), {budget.runs}};
        return {Unchecked{fmt::format("it survived {} with LOCKSTEP_SEED={}",
                                      counted(budget.runs, "case"), test.seed)}};
    }
};

}  // namespace

std::vector<std::pair<std::string, Test>> tests_of(const AnyGame& game) {
    std::vector<std::pair<std::string, Test>> tests;
    const auto add = [&](std::string title, const std::function<TestReport(const Suite&)>& check) {
        tests.emplace_back(std::move(title), [=](std::uint64_t repeat) {
            const Subject& it = game.simulation();
            return check({it, {it, repeat, cases_for_a_game, generous_limits.timeout}});
        });
    };
    const SubjectInfo& info = game.simulation().info();
    const bool has_real = std::ranges::count(info.engines, EngineKind::real, &EngineInfo::kind) > 0;
    for (EngineId id = 0; const EngineInfo& engine : info.engines) {
        // Without a real engine, the oracle's test is the place for LOCKSTEP_ENGINE.
        if (engine.kind == EngineKind::mutant) {
            add(engine.name + " is caught", [id](auto& it) { return it.is_caught(id); });
        } else if (engine.kind == EngineKind::real || !has_real) {
            add(engine.name + " agrees with oracle", [id](auto& it) { return it.agrees(id); });
        }
        ++id;
    }
    for (const auto* names : {&info.invariants, &info.relations}) {
        for (const std::string& name : *names) {
            add(name + " holds", [name](const Suite& it) {
                return it.test.check_generated({.engines = it.engines, .only = name});
            });
        }
    }
    add("printing then parsing gives the same case", &Suite::text_form_round_trips);
    if (info.shrinkers > 0) add("shrinkers give valid simpler cases", &Suite::shrinkers_are_sound);
    if (!info.regressions.empty())
        add("regressions pass", [](auto& it) { return it.test.check_regressions(it.engines); });
    return tests;
}

}  // namespace lockstep::detail
