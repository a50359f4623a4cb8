#include "lockstep/src/solution/solution_check.hpp"

#include "lockstep/src/search/shrinking.hpp"
#include "lockstep/src/search/survey.hpp"
#include "lockstep/src/solution/hints.hpp"
#include "lockstep/src/solution/input_order.hpp"
#include "lockstep/src/solution/saved_failures.hpp"
#include "lockstep/src/support/interrupt.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <csignal>

namespace lockstep::detail {
namespace {

bool is_undefined(const Finding& finding) {
    return finding.property == verdict::undefined_behaviour;
}

// A busy or exhausted machine can do these to a correct program.
bool may_be_the_machine(const RunResult& run) {
    return run.ending == Ending::out_of_time || run.ending == Ending::out_of_memory ||
           (run.ending == Ending::signalled && run.code == SIGKILL);
}

class SolutionCheck {
public:
    SolutionCheck(Executor oracle, ProgramUnderTest& program, const CheckOptions& options)
        : oracle_(std::move(oracle)),
          program_(program),
          options_(options),
          saved_(oracle_, options.folder) {
        oracle_.limits.timeout = program.limits.timeout;
        executor_.program = &program;
        executor_.limits = program.limits;
        report_.seed = options.seed;
    }

    CheckReport run() && {
        const Survey survey = survey_generators(oracle_, !options_.only_input);
        report_.coverage_points = survey.coverage_points;
        if (survey.warning) warn(*survey.warning);
        if (!program_.why_not_sanitized.empty()) warn_unsanitized(program_.why_not_sanitized);
        try {
            search();
            if (!report_.finding) return std::move(report_);
            KnownMistakes mistakes(*oracle_.game);
            shrink(*report_.finding, mistakes);
            explain(*report_.finding, mistakes);
        } catch (const Interrupted&) {
            if (unsaved_) announce(*unsaved_, "interrupted");
            throw;
        }
        return std::move(report_);
    }

private:
    // Stops at the first confirmed failure. After undefined behaviour it goes on, since any other
    // failure outranks that.
    void search() {
        std::unordered_set<std::uint64_t> tried;
        const InputOrder order(*oracle_.game, options_.seed,
                               options_.only_input ? std::vector<TestCase>() : saved_.load());
        const auto& only = options_.only_input;
        const Task task{.source = only ? source_of(*oracle_.game, *only) : order.source(),
                        .measures = true,
                        .tried = &tried};
        // The sanitizer build sees the whole opening, and then gets a third of the time.
        program_.sanitizes = [&](std::uint64_t index) {
            return program_.sanitized && !report_.finding &&
                   (index < order.opening_length() || 2 * sanitized_time_ < plain_time_);
        };
        Budget budget{options_.search.most_runs, options_.search.time};
        while (auto outcome = next_failure(task, budget)) {
            if (outcome->failures.front().actor.role != Role::program) {
                break_down(oracle_, task, *outcome);
            }
            Finding& found = unsaved_.emplace(findings_in(executor_, *outcome).front());
            const bool undefined = is_undefined(found);
            require_fair_text(found);
            const bool confirmed = rerun(found);
            if (confirmed) {
                announce(found, undefined ? "searching on for a wrong answer" : "shrinking it");
                report_.finding = found;
            }
            unsaved_.reset();
            if (confirmed && !undefined) break;
            report_.dismissed += undefined ? 0 : 1;
            count_pass(*outcome);
            if (budget.spent()) break;
        }
        program_.sanitizes = {};
        report_.cases = budget.runs;
        report_.elapsed = budget.elapsed();
        report_.opening_finished = only || next_ >= order.opening_length();
        if (report_.sanitized_cases == 0 && !sanitizer_trouble_.empty()) {
            warn_unsanitized(sanitizer_trouble_);
        }
    }

    // Returning ends the other runs, so that the failure can be run again alone.
    std::optional<Outcome> next_failure(const Task& task, Budget& budget) {
        constexpr std::uint64_t most_repeats = 1000;  // then the generators have nothing new
        LiveLine progress;
        std::uint64_t repeats = 0;
        for (Search search({executor_, task}, next_, budget); auto outcome = search.next();) {
            next_ = outcome->range.end;
            repeats = outcome->runs == 0 ? repeats + outcome->range.end - outcome->range.begin : 0;
            if (outcome->sanitized_for && outcome->runs > 0) {
                sanitized_time_ += *outcome->sanitized_for;
                report_.sanitized_cases += outcome->warnings.empty() ? 1U : 0U;
                if (!outcome->warnings.empty()) sanitizer_trouble_ = outcome->warnings.back();
            }
            if (outcome->failed()) return outcome;
            if (repeats >= most_repeats) break;
            if (outcome->runs == 0) continue;
            plain_time_ += outcome->run.elapsed;
            report_.slowest = std::max(report_.slowest, outcome->run.elapsed);
            count_pass(*outcome);
            if (!progress.due()) continue;
            progress.show(fmt::format("{} passed in {}", counted(budget.runs, "input"),
                                      duration_text(budget.elapsed())));
        }
        return std::nullopt;
    }

    // The program sees only the text, so a text that is another case must not count against it.
    void require_fair_text(Finding& finding) {
        check_text_form(oracle_, finding);
        if (finding.text_is_exact || !finding.run.succeeded()) return;
        const Outcome read = run_alone(oracle_, {source_of(*oracle_.game, {finding.input.text})});
        if (read.died || !program_.answers(finding.run, read.answer)) return;
        throw std::runtime_error(finding.game + ": " + finding.warnings.back());
    }

    void count_pass(const Outcome& outcome) {
        report_.smallest = std::min(report_.smallest, outcome.input->size);
        report_.largest = std::max(report_.largest, outcome.input->size);
        report_.passed += outcome.tally;
    }

    // Quick runs are repeated more often, to tell a flaky program from a wrong one. False if only
    // the machine was at fault.
    bool rerun(Finding& finding) const {
        for (Budget budget{5, Seconds(0.5)}; budget.runs++ < budget.most_runs;) {
            const Task task{source_of(*oracle_.game, finding.input),
                            plan_to_find(oracle_.info(), finding)};
            const Outcome again = run_alone(executor_, task);
            if (!again.failed()) {
                finding.status = Status::flaky;
                return !may_be_the_machine(finding.run) && !is_undefined(finding);
            }
            const Failure& failure = again.failures.front();
            if (failure.actor.role != Role::program) break_down(oracle_, task, again);
            const bool repeated =
                std::exchange(finding.property, failure.property) == failure.property;
            finding.take(failure, again.run);
            if (repeated && budget.spent()) break;
        }
        return true;
    }

    // The program's runs are dear and ours are cheap, so the game's shrinkers come last.
    void shrink(Finding& finding, KnownMistakes& mistakes) {
        const ErasedGame& game = *oracle_.game;
        Executor hasty = executor_;
        // Waiting out the whole limit would leave time for ten candidates.
        if (Seconds& limit = hasty.limits.timeout; finding.property == verdict::timeout) {
            limit = std::clamp(4 * report_.slowest, limit / 20, limit);
        }
        Finding unproven;
        Finding& smaller =
            finding.property == verdict::timeout ? unproven = finding : unsaved_.emplace(finding);
        Budget budget{options_.shrinking.most_runs, options_.shrinking.time};
        Shrinker shrinker(hasty, smaller, budget);
        for (std::size_t passing = 0;
             game.info().has_moves && passing + 1 < smaller.input.size && !budget.spent();) {
            // Most mistakes show early, so the length grows by factors before it is bisected.
            const std::size_t moves = std::min(8 * passing + 8, (passing + smaller.input.size) / 2);
            const auto cut = [&game, moves](const AnyCase& whole) {
                return Candidates<AnyCase>{
                    1, [=, &game](std::size_t) { return game.prefix(whole, moves); }};
            };
            if (!shrinker.scan(cut)) passing = moves;
        }
        if (smaller.text_is_exact) {
            const auto alike = mistakes.likenesses(smaller.input, [&] { return !budget.spent(); });
            shrinker.scan([&game, alike](const AnyCase&) {
                return shrink::among(alike).map([&](const TestCase& it) { return it.value(game); });
            });
        }
        shrinker.finish();
        finding.shrunk_in = smaller.shrunk_in;
        finding.warnings = smaller.warnings;
        if (smaller.input.text != finding.input.text && rerun(smaller)) finding = smaller;
        unsaved_.reset();
    }

    void explain(const Finding& finding, KnownMistakes& mistakes) {
        const bool within_limits = is_worth_saving(finding.input);
        if (within_limits) {
            report_.saved = saved_.save(finding);
            report_.saving_failed = !report_.saved;
        }
        report_.hints = hints_for(program_, finding);
        if (!within_limits) {
            report_.hints.emplace_back(
                "This input is larger than the game's limits, so a correct program may fail on it. "
                "It is not saved.");
        }
        if (verdict_of(finding) != verdict::wrong_answer || !finding.text_is_exact) return;
        report_.wrong_move = find_wrong_move(executor_, finding.input, options_.explain_time / 2);
        report_.diagnosis =
            diagnose(executor_, mistakes, finding,
                     InputOrder(*oracle_.game, options_.seed).source(), options_.explain_time);
    }

    void announce(const Finding& finding, const char* next) {
        const auto saved = is_worth_saving(finding.input) ? saved_.save(finding) : std::nullopt;
        print_note(fmt::format("found {}\n  on an input of size {}{}; {}", verdict_line(finding),
                               with_commas(finding.input.size),
                               saved ? ", for now in " + path_text(*saved) : "", next));
    }

    // Later checks try saved inputs, so one beyond the game's limits would accuse right programs.
    bool is_worth_saving(const TestCase& input) const { return input.size <= largest_legal_; }

    std::size_t find_largest_legal() const {
        const Schedule limits(*oracle_.game, options_.seed, Focus::limits);
        if (!options_.only_input || limits.empty()) return SIZE_MAX;
        std::size_t largest = 0;
        for_each_case(oracle_, limits.source(), {0, 32}, false,
                      [&](const Outcome& it) { largest = std::max(largest, it.input->size); });
        return largest;
    }

    void warn(const std::string& warning) {
        print_note("warning: " + report_.warnings.emplace_back(warning));
    }
    void warn_unsanitized(const std::string& why) {
        warn("not looking for undefined behaviour, as " + why);
    }

    Executor oracle_;
    ProgramUnderTest& program_;
    const CheckOptions& options_;
    Executor executor_ = oracle_;
    SavedFailures saved_;
    std::size_t largest_legal_ = find_largest_legal();
    CheckReport report_;
    std::optional<Finding> unsaved_;  // what an interrupt must not lose
    std::uint64_t next_ = 0;
    Seconds plain_time_{};
    Seconds sanitized_time_{};
    std::string sanitizer_trouble_;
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
