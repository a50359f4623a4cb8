#include "lockstep/src/solution/solution_check.hpp"

#include "lockstep/src/problem/problem_shrinking.hpp"
#include "lockstep/src/search/survey.hpp"
#include "lockstep/src/solution/game_shrinking.hpp"
#include "lockstep/src/solution/hints.hpp"
#include "lockstep/src/solution/saved_failures.hpp"
#include "lockstep/src/solution/solution_search.hpp"
#include "lockstep/src/support/interrupt.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace lockstep::detail {
namespace {

class SolutionCheck {
public:
    SolutionCheck(const Executor& oracle, ProgramUnderTest& program, const CheckOptions& options)
        : judge_(oracle, program, options.problem),
          options_(options),
          saved_(judge_.oracle, options.folder) {
        report_.seed = options.seed;
    }

    CheckReport run() && {
        const SearchHooks hooks{
            unsaved_, [this](const Finding& it, const char* next) { announce(it, next); }};
        try {
            search_solution(judge_, options_, first_inputs(), hooks, report_);
            if (!report_.finding) return std::move(report_);
            KnownMistakes mistakes(*judge_.oracle.game);
            shrink(*report_.finding, mistakes);
            explain(*report_.finding, mistakes);
        } catch (const Interrupted&) {
            if (unsaved_) announce(*unsaved_, "interrupted");
            throw;
        }
        return std::move(report_);
    }

private:
    std::vector<TestCase> first_inputs() const {
        if (options_.only_input) return {};
        std::vector<TestCase> inputs =
            judge_.can_judge_any_input() ? saved_.load() : std::vector<TestCase>();
        inputs.insert(inputs.end(), options_.samples.begin(), options_.samples.end());
        return inputs;
    }

    void shrink(Finding& finding, KnownMistakes& mistakes) {
        Executor hasty = judge_.executor;
        // Waiting out the whole limit would leave time for ten candidates.
        if (Seconds& limit = hasty.limits.timeout; finding.property == verdict::timeout) {
            limit = std::clamp(4 * report_.slowest, limit / 20, limit);
        }
        Finding unproven;
        Finding& smaller =
            finding.property == verdict::timeout ? unproven = finding : unsaved_.emplace(finding);
        Budget budget{options_.shrinking.most_runs, options_.shrinking.time};
        Shrinker shrinker(hasty, smaller, budget);
        if (judge_.problem == nullptr) {
            shrink_game_input(*judge_.oracle.game, shrinker, mistakes);
        } else if (judge_.can_judge_any_input()) {
            shrink_problem(*judge_.problem, shrinker, options_.seed, judge_.program.jobs);
            smaller.input.make = {};
        }
        finding.shrunk_in = smaller.shrunk_in;
        finding.warnings = smaller.warnings;
        if (smaller.input.text != finding.input.text && judge_.confirm(smaller)) finding = smaller;
        unsaved_.reset();
    }

    void explain(const Finding& finding, KnownMistakes& mistakes) {
        const bool within_limits = is_worth_saving(finding.input);
        if (within_limits && judge_.can_judge_any_input()) {
            report_.saved = saved_.save(finding);
            report_.saving_failed = !report_.saved;
        }
        report_.hints = hints_for(judge_.program, finding);
        if (!within_limits) {
            report_.hints.emplace_back(
                "This input is larger than the game's limits, so a correct program may fail on it. "
                "It is not saved.");
        }
        if (judge_.problem != nullptr) {
            if (auto advice = shrinking_advice(*judge_.problem))
                report_.hints.push_back(std::move(*advice));
            return;
        }
        if (verdict_of(finding) != verdict::wrong_answer || !finding.text_is_exact) return;
        report_.wrong_move =
            find_wrong_move(judge_.executor, finding.input, options_.explain_time / 2);
        report_.diagnosis =
            diagnose(judge_.executor, mistakes, finding, options_.seed, options_.explain_time);
    }

    void announce(const Finding& finding, const char* next) {
        const auto saved = is_worth_saving(finding.input) && judge_.can_judge_any_input()
                               ? saved_.save(finding)
                               : std::nullopt;
        print_note(fmt::format("found {}\n  on an input of size {}{}; {}", verdict_line(finding),
                               with_commas(finding.input.size),
                               saved ? ", for now in " + path_text(*saved) : "", next));
    }

    // Later checks try saved inputs, so one beyond the game's limits would accuse right programs.
    bool is_worth_saving(const TestCase& input) const { return input.size <= largest_legal_; }

    std::size_t find_largest_legal() const {
        const Schedule limits(*judge_.oracle.game, options_.seed, Focus::limits);
        if (!options_.only_input || limits.empty()) return SIZE_MAX;
        std::size_t largest = 0;
        for_each_case(judge_.oracle, limits.source(), {0, 32}, false,
                      [&](const Outcome& it) { largest = std::max(largest, it.input->size); });
        return largest;
    }

    Judge judge_;
    const CheckOptions& options_;
    SavedFailures saved_;
    std::size_t largest_legal_ = find_largest_legal();
    CheckReport report_;
    std::optional<Finding> unsaved_;  // what an interrupt must not lose
};

}  // namespace

std::string verdict_of(const Finding& finding) {
    return finding.status == Status::flaky ? "flaky" : finding.property;
}

std::string verdict_line(const Finding& finding) {
    const bool flaky = finding.status == Status::flaky;
    return fmt::format("{}: {}{}", verdict_of(finding), finding.message,
                       flaky ? "; on another run of the same input it was right" : "");
}

CheckReport check_solution(const Executor& oracle, ProgramUnderTest& program,
                           const CheckOptions& options) {
    return SolutionCheck(oracle, program, options).run();
}

}  // namespace lockstep::detail
