#include "lockstep/src/adapters/gtest/game_suite.hpp"

#include "lockstep/src/game/case_file.hpp"
#include "lockstep/src/game/catalogue.hpp"
#include "lockstep/src/game/counts.hpp"
#include "lockstep/src/render/finding_text.hpp"
#include "lockstep/src/search/guidance.hpp"
#include "lockstep/src/search/mutant_score.hpp"
#include "lockstep/src/search/shrinking.hpp"
#include "lockstep/src/search/survey.hpp"
#include "lockstep/src/support/unicode.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <climits>

namespace lockstep::detail {
namespace {

constexpr std::uint64_t cases_for_a_property = 1000;
constexpr Seconds timeout_for_a_property{5};
constexpr std::uint64_t draws_to_judge_rejections = 10'000;
constexpr std::uint64_t cases_for_a_mutant = 20'000;
constexpr std::size_t candidates_per_shrinker = 8;

CheckResult check_candidates(const ErasedGame& game, const AnyCase& input) {
    for (std::size_t shrinker = 0; shrinker < game.info().shrinkers; ++shrinker) {
        const auto candidates = game.candidates(shrinker, input);
        const Actor actor = beacon->actor;
        const std::size_t stride = candidates.count / candidates_per_shrinker + 1;
        for (std::size_t i = 0; i < candidates.count; i += stride) {
            const auto smaller = candidates.at(i);
            if (const Reason fault = smaller ? candidate_fault(game, input, *smaller) : Reason()) {
                return {"",
                        {{actor,
                          "candidates",
                          "offers a case that " + *fault,
                          {},
                          {{}, game.print(*smaller)}}}};
            }
        }
    }
    return {};
}

// Shrinks the first failure.
Reason first_failure_text(const Lane& lane,
                          const std::function<std::string(std::uint64_t)>& found_in, Budget& budget,
                          const std::function<void(const Outcome&)>& on_pass = {}) {
    auto first = find_first_failure(lane, budget, 1, {}, on_pass);
    if (!first) return std::nullopt;
    settle(lane.executor, first->finding);
    return finding_text(first->finding,
                        {.in_full = true, .remark = "found in " + found_in(first->index)});
}

}  // namespace

GameSuite::GameSuite(const AnyGame& game, std::uint64_t repeat) : game_(game.erased()) {
    const bool is_property = game_.info().is_property;
    if (is_property) {
        cases_ = cases_for_a_property;
        limits_.timeout = timeout_for_a_property;
    }
    const auto seed = environment_value("LOCKSTEP_SEED").value_or("0");
    seed_ = seed == "random" ? fresh_seed() : parse_count("LOCKSTEP_SEED", seed);
    seed_ += repeat;
    if (seed == "random") print_note(fmt::format("LOCKSTEP_SEED={}", seed_));
    if (const auto text = environment_value("LOCKSTEP_CASES")) {
        cases_ = parse_count("LOCKSTEP_CASES", *text, 1, INT_MAX / 10);
        cases_are_given_ = true;
    }
    const auto guidance = environment_value("LOCKSTEP_GUIDANCE").value_or("on");
    if (guidance != "on" && guidance != "off") {
        throw InputError(
            fmt::format("LOCKSTEP_GUIDANCE: found {}, expected on or off", excerpt(guidance)));
    }
    may_guide_ = guidance == "on";
    if (const auto text = environment_value("LOCKSTEP_TIMEOUT")) {
        limits_.timeout = parse_duration("LOCKSTEP_TIMEOUT", *text);
    }
    if (const auto text = environment_value("LOCKSTEP_MEMORY")) {
        limits_.memory = parse_bytes("LOCKSTEP_MEMORY", *text);
    }
    const auto engine = is_property ? std::nullopt : environment_value("LOCKSTEP_ENGINE");
    engines_ = select_games({game}, {game_.info().name}, engine).front().engines;
}

std::optional<std::string> GameSuite::skip_reason(EngineId engine) const {
    const auto& all = game_.info().engines;
    if (!all[engine].options.available) return "this CPU cannot run it";
    // A mutant or the oracle has no test of its own, and takes the default engine's.
    const bool is_guest = engines_.empty() || all[engines_.front()].kind != EngineKind::real;
    if (is_guest ? engine == require_engine(game_.info(), std::nullopt)
                 : std::ranges::count(engines_, engine) != 0) {
        return std::nullopt;
    }
    return "LOCKSTEP_ENGINE names another engine";
}

Reason GameSuite::agrees(EngineId engine) const {
    return for_all(
        {.engines = engines_.size() > 1 ? std::vector{engine} : engines_, .relations = false});
}

Reason GameSuite::holds(const std::string& property) const {
    return for_all({.engines = engines_, .only = property});
}

Reason GameSuite::text_form_round_trips() const {
    if (const auto warning = survey_generators(executor_with({})).warning)
        print_note("warning: " + *warning);
    return for_all({}, [&](const AnyCase& input, auto&&...) -> CheckResult {
        const Reason fault = text_form_fault(game_, input);
        if (!fault) return {};
        return {"", {{{.role = Role::printer}, "text-form", "gives text that " + *fault}}};
    });
}

Reason GameSuite::shrinkers_are_sound() const {
    return for_all({},
                   [&](const AnyCase& input, auto&&...) { return check_candidates(game_, input); });
}

Reason GameSuite::regressions_pass() const {
    const Source source = regressions_of(game_);
    Budget budget;
    return first_failure_text({executor_with(engines_), {source, {engines_}}}, source.name, budget);
}

Reason GameSuite::is_caught(EngineId mutant) const {
    Budget budget{std::max(cases_, cases_for_a_mutant)};
    // Always in a worker, since a mutant may be meant to crash or hang.
    const Executor executor = make_executor(game_, {mutant}, Limits{});
    if (catch_mutant(executor, mutant, Schedule(game_, seed_), budget, may_guide_))
        return std::nullopt;
    return fmt::format("it survived {} with LOCKSTEP_SEED={}", counted(budget.runs, "case"), seed_);
}

Reason GameSuite::passes(Tally& tally, Scores& scores) const {
    try {
        if (!game_.info().regressions.empty()) {
            if (Reason problem = regressions_pass()) return problem;
        }
    } catch (const Breakdown&) {
        // A pinned case that is rejected is an error, unless the property skips every case.
        if (generated_cases_pass(tally, scores) || !why_skipped(tally)) throw;
        return std::nullopt;
    }
    return generated_cases_pass(tally, scores);
}

Reason GameSuite::generated_cases_pass(Tally& tally, Scores& scores) const {
    Lane lane{executor_with(engines_),
              {.source = Schedule(game_, seed_).source(), .plan = {engines_}, .measures = true}};
    const std::uint64_t cases = guide_if_possible(lane);
    Budget budget{cases};
    // In two stretches, so that a property which rejects nearly everything is soon told so.
    for (const std::uint64_t limit : {draws_to_judge_rejections, 100 * cases}) {
        lane.limit = limit;
        Reason problem = first_failure_text(
            lane, [&](std::uint64_t index) { return cases_text(index); }, budget,
            [&](const Outcome& outcome) { tally += outcome.tally; });
        if (lane.task.guide) scores = lane.task.guide->scores();
        if (problem || tally.cases == cases) return problem;
        if (too_many_rejected(tally)) break;
        lane.done.add({0, limit});
    }
    return why_skipped(tally) ? std::nullopt : too_many_rejected(tally);
}

std::uint64_t GameSuite::guide_if_possible(Lane& lane) const {
    if (may_guide_) add_guide(lane, Schedule(game_, seed_));
    // So that the fresh cases are no fewer.
    return lane.task.guide && !cases_are_given_ ? fresh_period * cases_ : cases_;
}

std::string GameSuite::cases_text(std::uint64_t index) const {
    return fmt::format("{} with LOCKSTEP_SEED={}", counted(index + 1, "case"), seed_);
}

Executor GameSuite::executor_with(const std::vector<EngineId>& engines) const {
    // An engine may need threads that the test program has already started.
    const bool has_threads = has_other_threads();
    if (has_threads)
        print_note("note: this program has other threads, so crashes are not contained");
    return make_executor(game_, engines, limits_, {has_threads || is_being_debugged()});
}

Reason GameSuite::for_all(const CheckPlan& plan, const Check& check) const {
    const Source all = Schedule(game_, seed_).source();
    Lane lane{executor_with(plan.engines), {{all.open, all.name}, plan}, cases_};
    lane.executor.check = check;
    if (!check) lane.limit = guide_if_possible(lane);
    Budget budget;
    return first_failure_text(lane, [&](std::uint64_t index) { return cases_text(index); }, budget);
}

}  // namespace lockstep::detail
