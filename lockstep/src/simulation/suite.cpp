#include "lockstep/src/simulation/suite.hpp"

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

}  // namespace

GameSuite::GameSuite(const Subject& game, std::uint64_t repeat)
    : game_(game),
      test_(game, repeat, cases_for_a_game, generous_limits.timeout),
      engines_(
          select({&game}, {game.info().name}, environment_value("LOCKSTEP_ENGINE"))[0].engines) {}

TestReport GameSuite::agrees(EngineId engine) const {
    const auto& all = game_.info().engines;
    if (!all[engine].options.available) return {Rejected{"this CPU cannot run it"}};
    // A mutant or the oracle has no test of its own, and takes the default engine's.
    const bool is_guest = engines_.empty() || all[engines_.front()].kind != EngineKind::real;
    if (is_guest ? engine != require_engine(game_.info(), std::nullopt)
                 : std::ranges::count(engines_, engine) == 0) {
        return {Rejected{"LOCKSTEP_ENGINE names another engine"}};
    }
    return test_.check_generated(
        {.engines = is_guest ? engines_ : std::vector{engine}, .thorough = false});
}

TestReport GameSuite::holds(const std::string& check) const {
    return test_.check_generated({.engines = engines_, .only = check});
}

TestReport GameSuite::text_form_round_trips() const {
    if (const auto warning = survey_generators(test_.executor_with({})).warning)
        print_note("warning: " + *warning);
    return test_.check_generated({}, false, [&](const Case& input, auto&&...) -> Result {
        const Reason fault = text_form_fault(game_, input, game_.describe(input).text);
        if (!fault) return {Passed()};
        return {Failed{{{{.role = Role::printer}, "text-form", "gives text that " + *fault}}}};
    });
}

TestReport GameSuite::shrinkers_are_sound() const {
    return test_.check_generated(
        {}, false, [&](const Case& input, auto&&...) { return check_candidates(game_, input); });
}

TestReport GameSuite::is_caught(EngineId mutant) const {
    Budget budget{std::max(test_.cases, cases_for_a_mutant)};
    // Always in a worker, since a mutant may be meant to crash or hang.
    const Executor executor = make_executor(game_, {mutant}, Limits{});
    if (catch_mutant(executor, mutant, Schedule(game_.info(), test_.seed), budget, test_.may_guide))
        return {Passed(), {budget.runs}};
    return {Unchecked{fmt::format("it survived {} with LOCKSTEP_SEED={}",
                                  counted(budget.runs, "case"), test_.seed)}};
}

}  // namespace lockstep::detail
