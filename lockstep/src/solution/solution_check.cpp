#include "lockstep/src/solution/solution_check.hpp"

#include "lockstep/src/render/reports/solution_text.hpp"
#include "lockstep/src/solution/hints.hpp"
#include "lockstep/src/solution/reducer.hpp"
#include "lockstep/src/solution/saved_failures.hpp"
#include "lockstep/src/support/interrupt.hpp"
#include "lockstep/src/support/terminal.hpp"

#include <algorithm>

namespace lockstep::detail {
namespace {

Budget budget_of(Seconds time, std::uint64_t most_runs) {
    return {most_runs, Clock::now() + std::chrono::duration_cast<Clock::duration>(time)};
}

class Inquirer {
public:
    Inquirer(const ErasedGame& game, const Subject& subject, const InquiryOptions& options)
        : game_(game),
          subject_(subject),
          options_(options),
          saved_(game, options.folder),
          mistakes_(game) {}

    Inquiry run() {
        const InputOrder order = options_.only_input
                                     ? InputOrder::only(game_, {*options_.only_input})
                                     : InputOrder(game_, options_.seed, saved_.load());
        Inquiry inquiry{.seed = options_.seed};
        inquiry.search =
            search(game_, subject_, order, budget_of(options_.search_time, options_.most_cases),
                   [&](const Suspicion& found) { announce(found); });
        if (!inquiry.search.failure) return inquiry;

        const Suspicion& found = *inquiry.search.failure;
        Counterexample example{found.witness, found.witness.sample.size};
        inquiry.verdict = shrink(found, inquiry.search.slowest, example);
        const bool within_limits = is_worth_saving(example.witness.sample);
        if (within_limits) {
            example.saved = saved_.save(example.witness.sample);
            example.saving_failed = !example.saved;
        }
        example.hints = hints_for(subject_, example.witness, inquiry.verdict);
        if (!within_limits) {
            example.hints.emplace_back(
                "This input is larger than the game's limits, so a correct program may fail on it. "
                "It is not saved.");
        }
        if (inquiry.verdict == Verdict::wrong_answer) {
            example.wrong_move =
                find_wrong_move(game_, subject_, example.witness.sample, options_.explain_time / 2);
            example.diagnosis = diagnose(subject_, mistakes_, {found.witness, example.witness},
                                         InputOrder(game_, options_.seed), options_.explain_time);
        }
        inquiry.counterexample = std::move(example);
        return inquiry;
    }

private:
    void announce(const Suspicion& found) {
        const Sample& sample = found.witness.sample;
        print_note(announcement(subject_, found,
                                is_worth_saving(sample) ? saved_.save(sample) : std::nullopt));
    }

    // Later checks try saved inputs, so one beyond the game's limits would accuse right programs.
    bool is_worth_saving(const Sample& sample) const {
        if (!options_.only_input) return true;
        const Schedule limits(game_, options_.seed, Focus::limits);
        constexpr std::uint64_t tries = 32;
        for (std::uint64_t number = 0; !limits.empty() && number < tries; ++number) {
            if (game_.size(limits.case_at(number)) >= sample.size) return true;
        }
        return limits.empty();
    }

    // Returns the verdict, which becomes flaky if the shrunk input does not fail every time.
    Verdict shrink(const Suspicion& found, Seconds slowest_pass, Counterexample& example) {
        // Waiting out the whole limit would leave time for ten candidates. The result is confirmed
        // with the whole limit.
        std::optional<Seconds> timeout;
        if (const Seconds limit = subject_.limits().time; found.verdict == Verdict::timeout) {
            timeout = std::clamp(4 * slowest_pass, limit / 20, limit);
        }
        Reducer reducer(game_, subject_, found.witness,
                        budget_of(options_.shrink_time, options_.most_shrink_runs), timeout);
        try {
            reducer.cut_tail();
            reducer.try_likenesses(mistakes_);
            reducer.apply_shrinkers();
        } catch (const Interrupted&) {
            announce({found.verdict, timeout ? found.witness : reducer.best()});
            throw;
        }
        example.shrink_runs = reducer.runs();
        example.shrinking_cut_short = reducer.ran_out();
        if (reducer.best().sample.text == found.witness.sample.text) return found.verdict;
        auto confirmed = confirm(subject_, reducer.best());
        if (!confirmed) return found.verdict;
        example.witness = std::move(confirmed->witness);
        return found.verdict == Verdict::flaky ? Verdict::flaky : confirmed->verdict;
    }

    const ErasedGame& game_;
    const Subject& subject_;
    const InquiryOptions& options_;
    SavedFailures saved_;
    KnownMistakes mistakes_;
};

}  // namespace

Inquiry inquire(const ErasedGame& game, const Subject& subject, const InquiryOptions& options) {
    game.prepare();
    return Inquirer(game, subject, options).run();
}

}  // namespace lockstep::detail
