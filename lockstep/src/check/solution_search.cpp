#include "lockstep/src/check/solution_check.hpp"

#include "lockstep/src/check/input_order.hpp"
#include "lockstep/src/check/small_cases.hpp"
#include "lockstep/src/search/blame.hpp"
#include "lockstep/src/search/survey.hpp"
#include "lockstep/src/subject/counts.hpp"
#include "lockstep/src/support/terminal.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <unordered_set>

namespace lockstep::detail {
namespace {

class SolutionSearch {
public:
    SolutionSearch(const Judge& judge, const CheckOptions& options, const Announce& announce,
                   CheckReport& report)
        : judge_(judge), options_(options), announce_(announce), report_(report) {}

    void run(const std::vector<Input>& first_inputs) {
        const Survey survey =
            survey_generators(oracle_, !options_.only_input && judge_.game != nullptr);
        report_.coverage_points = survey.coverage_points;
        if (survey.warning) warn(*survey.warning);
        if (!program_.why_not_sanitized.empty()) warn_unsanitized(program_.why_not_sanitized);
        search(InputOrder(oracle_.info(), options_.seed, first_inputs));
        const auto sanitized =
            std::ranges::find(labels_, sanitized_label, &Counts::value_type::first);
        if (sanitized != labels_.end()) {
            report_.sanitized_cases = sanitized->second;
        } else if (!labels_.empty()) {
            warn_unsanitized(labels_.back().first);
        }
        if (!report_.finding) weigh_pass();
    }

private:
    void search(InputOrder order) {
        std::unordered_set<std::uint64_t> tried;
        const auto& only = options_.only_input;
        Task task{.source = only ? source_of(only->source) : order.source(),
                  .measures = true,
                  .each = true,
                  .tried = &tried};
        // The sanitizer build sees the whole opening.
        task.source.is_thorough = [&](std::uint64_t index) {
            return index < order.opening_length();
        };
        program_.sanitizes = program_.sanitized.has_value();
        Budget budget{options_.search.most_runs, options_.search.time};
        // The covering set is built only after the opening, as most wrong programs fail sooner.
        std::uint64_t end = judge_.game != nullptr && judge_.game->info().has_traits && !only
                                ? order.opening_length()
                                : UINT64_MAX;
        while (!budget.spent() || budget.runs == 0) {
            const auto outcome = next_failure(task, end, budget);
            if (!outcome && (next_ < end || budget.spent())) break;
            if (!outcome) {
                order.follow_opening_with(
                    covering_set(*judge_.game, oracle_, options_.seed, budget.time / 5));
                task.source.at = order.source().at;
                end = UINT64_MAX;
                continue;
            }
            if (is_conclusive(task, *outcome)) break;
        }
        report_.cases = budget.runs;
        report_.elapsed = budget.elapsed();
        report_.opening_finished = only || next_ >= order.opening_length();
    }

    bool is_conclusive(const Task& task, const Outcome& outcome) {
        judge_.require_programs_fault(task, outcome);
        if (problem_ != nullptr)
            problem_->allow_reference(3 * (outcome.case_time - outcome.run.elapsed));
        Finding& found = report_.unsaved.emplace(findings_in(judge_.executor, outcome).front());
        const bool undefined = is_undefined(found);
        judge_.require_fair_text(found);
        const bool confirmed = judge_.upholds(found);
        if (confirmed) {
            announce_(found, undefined ? "searching on for a wrong answer" : "shrinking it");
            report_.finding = found;
            program_.sanitizes = false;
        }
        report_.unsaved.reset();
        if (confirmed && !undefined) return true;
        report_.dismissed += undefined ? 0 : 1;
        count_pass(outcome);
        return false;
    }

    // "Nothing found" must not hide that little was tried.
    void weigh_pass() {
        const std::uint64_t skipped = sum_of(report_.skipped);
        if (report_.cases == 0) {
            const std::string why =
                skipped == 0 ? "" : commonest_first(report_.skipped).front().first;
            const bool is_slow = why == slow_reference;
            throw HelperFailure(
                {{},
                 is_slow ? "reference-failed" : "generator-failed",
                 fmt::format("no input could be checked: {}{}", why,
                             is_slow ? ". Make the inputs smaller, or raise --timeout" : "")});
        }
        if (skipped > report_.cases) warn("most inputs were skipped");
        if (problem_ != nullptr && report_.repeats > 10 * report_.cases) {
            warn(fmt::format(
                "the generator made only {} in {} tries; does it use its argument as a seed?",
                counted(report_.cases, "different input"),
                with_commas(report_.cases + report_.repeats)));
        }
    }

    // Returning ends the other runs, so that the failure can be run again alone.
    std::optional<Outcome> next_failure(const Task& task, std::uint64_t end, Budget& budget) {
        constexpr std::uint64_t most_repeats = 1000;  // then the generators have nothing new
        LiveLine progress;
        std::uint64_t repeats = 0;
        for (Search search({judge_.executor, task, end}, next_, budget);
             auto outcome = search.next();) {
            next_ = outcome->range.end;
            const std::uint64_t unrun = outcome->range.end - outcome->range.begin - outcome->runs;
            repeats = outcome->runs == 0 ? repeats + unrun : 0;
            report_.repeats += unrun - sum_of(outcome->tally.rejections);
            for (const auto& [why, count] : outcome->tally.rejections)
                add_count(report_.skipped, why, count);
            for (const auto& label : outcome->tally.labels)
                add_count(labels_, label.first, outcome->runs);
            if (outcome->failed()) return outcome;
            // Only checked inputs count against --cases, but a skip takes time too.
            if (repeats >= most_repeats || sum_of(report_.skipped) > budget.most_runs) break;
            if (outcome->runs == 0) continue;
            report_.slowest = std::max(report_.slowest, outcome->run.elapsed);
            count_pass(*outcome);
            if (!progress.due()) continue;
            progress.show(fmt::format("{} passed in {}", counted(budget.runs, "input"),
                                      duration_text(budget.elapsed())));
        }
        return std::nullopt;
    }

    void count_pass(const Outcome& outcome) {
        report_.smallest = std::min(report_.smallest, outcome.input->size);
        report_.largest = std::max(report_.largest, outcome.input->size);
        report_.passed += outcome.tally;
    }

    void warn(const std::string& warning) {
        print_note("warning: " + report_.warnings.emplace_back(warning));
    }
    void warn_unsanitized(const std::string& why) {
        warn("not looking for undefined behaviour, as " + why);
    }

    const Judge& judge_;
    const CheckOptions& options_;
    const Announce& announce_;
    CheckReport& report_;
    const Executor& oracle_ = judge_.oracle;
    ProgramUnderTest& program_ = judge_.program;
    const Problem* problem_ = judge_.problem;
    std::uint64_t next_ = 0;
    Counts labels_;
};

}  // namespace

void search_solution(const Judge& judge, const CheckOptions& options,
                     const std::vector<Input>& first_inputs, const Announce& announce,
                     CheckReport& report) {
    SolutionSearch(judge, options, announce, report).run(first_inputs);
}

}  // namespace lockstep::detail
