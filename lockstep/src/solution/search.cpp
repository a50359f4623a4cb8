#include "lockstep/src/solution/search.hpp"

#include "lockstep/src/support/terminal.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <csignal>
#include <map>

namespace lockstep::detail {
namespace {

// A busy or exhausted machine can do these to a correct program.
bool may_be_the_machine(const RunResult& run) {
    return run.ending == Ending::out_of_time || run.ending == Ending::out_of_memory ||
           (run.ending == Ending::signalled && run.code == SIGKILL);
}

class Searcher {
public:
    Searcher(const ErasedGame& game, const Subject& subject, const InputOrder& order, Budget budget)
        : game_(game), subject_(subject), order_(order), budget_(budget) {
        if (subject.program().sanitized) sanitized_order_ = order;
    }

    SearchRecord run(const std::function<void(const Suspicion&)>& announce) {
        while (auto hit = subject_.sweep([&] { return next(); },
                                         [&](const Attempt& attempt, const Trial& trial) {
                                             return note(attempt, trial);
                                         })) {
            const bool plain = hit->witness.build() == Build::plain;
            if (auto confirmed = confirm(subject_, std::move(hit->witness))) {
                announce(*confirmed);
                record_.failure = std::move(confirmed);
                sanitized_order_.reset();
                if (plain) {
                    record_.cases = hit->tag;
                    break;
                }
            } else if (plain) {
                ++record_.dismissed;
                count_pass(unsettled_.at(hit->tag));
                unsettled_.erase(hit->tag);
            }
            cut_short_ = unsettled_;
        }
        record_.opening_finished = !order_.in_opening();
        record_.elapsed = Clock::now() - started_;
        return std::move(record_);
    }

private:
    std::optional<Attempt> next() {
        if (!cut_short_.empty()) {
            auto again = cut_short_.extract(cut_short_.begin());
            return Attempt{std::move(again.mapped()), Build::plain, again.key()};
        }
        if (is_sanitizers_turn()) {
            ++sanitized_started_;
            if (auto sample = sanitized_order_->next()) {
                return Attempt{std::move(*sample), Build::sanitized};
            }
        }
        auto sample = budget_.runs > 0 && budget_.spent() ? std::nullopt : order_.next();
        if (!sample) return std::nullopt;
        unsettled_.emplace(++budget_.runs, *sample);
        return Attempt{std::move(*sample), Build::plain, budget_.runs};
    }

    // The sanitizer build follows the plain one through the whole opening. After that it gets a
    // third of the time, in which it sees far fewer inputs.
    bool is_sanitizers_turn() const {
        if (!sanitized_order_ || sanitized_started_ >= budget_.runs) return false;
        return sanitized_order_->in_opening() || budget_.runs == 1 ||
               (!budget_.spent() && 2 * sanitized_time_ < plain_time_);
    }

    bool note(const Attempt& attempt, const Trial& trial) {
        if (attempt.build == Build::sanitized) {
            sanitized_time_ += trial.run.elapsed;
            if (trial.run.succeeded() || trial.failed()) ++record_.sanitized_cases;
        } else if (!trial.failed()) {
            plain_time_ += trial.run.elapsed;
            record_.slowest = std::max(record_.slowest, trial.run.elapsed);
            count_pass(attempt.sample);
            unsettled_.erase(attempt.tag);
        }
        if (progress_.due()) {
            progress_.show(fmt::format("{} passed in {}", counted(record_.cases, "input"),
                                       duration_text(Clock::now() - started_)));
        }
        return trial.failed();
    }

    void count_pass(const Sample& sample) {
        ++record_.cases;
        record_.smallest = std::min(record_.smallest, sample.size);
        record_.largest = std::max(record_.largest, sample.size);
        measure(game_, sample.input, record_.passed);
    }

    const ErasedGame& game_;
    const Subject& subject_;
    InputOrder order_;
    std::optional<InputOrder> sanitized_order_;
    Budget budget_;
    std::map<std::uint64_t, Sample> unsettled_;  // given to the plain build, by number
    std::map<std::uint64_t, Sample> cut_short_;  // cancelled so that a failure could run alone
    std::uint64_t sanitized_started_ = 0;
    Seconds plain_time_{};
    Seconds sanitized_time_{};
    Clock::time_point started_ = Clock::now();
    LiveLine progress_;
    SearchRecord record_;
};

}  // namespace

std::optional<Suspicion> confirm(const Subject& subject, Witness witness) {
    // Quick runs are repeated more often, to tell a flaky program from a wrong one.
    constexpr int most_reruns = 5;
    constexpr Seconds patience{0.5};
    const auto started = Clock::now();
    for (int reruns = 1; reruns <= most_reruns; ++reruns) {
        Trial again = subject.try_alone(witness.sample, witness.build());
        if (!again.failed()) {
            if (may_be_the_machine(witness.trial.run) || witness.build() == Build::sanitized) {
                return std::nullopt;
            }
            return Suspicion{Verdict::flaky, std::move(witness)};
        }
        const bool repeated = again.verdict == witness.trial.verdict;
        witness.trial = std::move(again);
        if (repeated && Clock::now() - started > patience) break;
    }
    return Suspicion{witness.trial.verdict, std::move(witness)};
}

SearchRecord search(const ErasedGame& game, const Subject& subject, const InputOrder& order,
                    Budget budget, const std::function<void(const Suspicion&)>& announce) {
    return Searcher(game, subject, order, budget).run(announce);
}

void measure(const ErasedGame& game, const AnyCase& input, Tally& tally) {
    Beacon unwatched;
    game.check(input, {.engines = {}, .relations = false, .only = property::answer}, unwatched,
               &tally);
}

}  // namespace lockstep::detail
