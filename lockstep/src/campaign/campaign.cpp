#include "lockstep/src/campaign/campaign.hpp"

#include "lockstep/src/campaign/lanes.hpp"
#include "lockstep/src/campaign/learning.hpp"
#include "lockstep/src/campaign/state.hpp"
#include "lockstep/src/campaign/triage.hpp"
#include "lockstep/src/search/blame.hpp"
#include "lockstep/src/subject/counts.hpp"
#include "lockstep/src/support/interrupt.hpp"
#include "lockstep/src/support/terminal.hpp"
#include "lockstep/src/support/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <exception>
#include <utility>

namespace lockstep::detail {
namespace {

std::string proof_progress(const CampaignState& state, bool counts_failures, std::uint64_t cases,
                           Seconds time) {
    std::uint64_t done = 0;
    std::uint64_t all = 0;
    for (const std::size_t index : state.active) {
        const Segment& it = state.segments[index];
        const std::uint64_t own = it.tally.cases + sum_of(it.tally.rejections);
        done += own;
        all += it.is_exhausted() || (it.tally.failed > 0 && !counts_failures)
                   ? own
                   : std::max(own, it.scope->estimate / state.shard.count);
    }
    return progress_of_proof(done, all, cases, time);
}

class CampaignRun {
public:
    CampaignRun(const Subjects& subjects, const std::vector<Selected>& selected,
                const RunSettings& settings, Store& store)
        : settings_(settings),
          store_(store),
          triage_(subjects, store),
          learning_(store),
          lanes_(selected, settings, store, triage_) {}

    void run() {
        store_.save_state();
        triage_.replay_earlier(settings_.limits);
        triage_.settle();
        if (search(lanes_.regressions, Stage::regressions)) search_generated();
        for (auto& [name, trials] : lanes_.trials) {
            if (is_stopped_ || store_.has_finding(name)) continue;
            for (Finding& it : trials.findings())
                triage_.record({std::move(it), 0, Stage::generated});
        }
        triage_.settle();
        for (const Lane& lane : lanes_.generated) {
            const auto& guide = lane.task.guide;
            if (guide && is_instrumented() && guide->cases() > 0 &&
                guide->corpus().sites().empty() && store_.findings().empty())
                store_.warn(lane.executor.info().name +
                            " ran no instrumented code, so nothing guided it");
        }
        for (const auto& [name, tally] : this_run_) {
            const Verdict verdict = verdict_of(tally);
            if (const auto* const it = verdict.as<Rejected>())
                store_.warn(name + " was skipped by " + it->by);
            // A finding says more, and may be why the run had no time for this.
            if (const auto* const it = verdict.as<Unchecked>();
                it != nullptr && !tally.rejections.empty() && !is_stopped_)
                throw std::runtime_error(name + ": " + it->why);
        }
    }

private:
    void search_generated() {
        std::optional<Budget> budget;
        try {
            do {
                if (!search_starts() || !search(lanes_.stored, Stage::corpus)) break;
                lanes_.stored.clear();
                lanes_.stored_cases.clear();
                for (const std::size_t i : std::exchange(lanes_.unfollowed, {}))
                    learning_.follow(state_.active[i], lanes_.generated[i].executor.info(),
                                     lanes_.generated[i].task.guide);
                lanes_.steer_enumerations();
                if (!budget) budget = {.time = settings_.time};
                has_changed_lanes_ = false;
                search(lanes_.generated, Stage::generated, *budget);
            } while (has_changed_lanes_);
        } catch (...) {
            learning_.keep_up(true);
            throw;
        }
        learning_.keep_up(true);
    }

    bool search_starts() {
        const std::vector<Lane> lanes = std::exchange(lanes_.starts, {});
        of_starts_.assign(lanes.size(), {});
        const bool goes_on = search(lanes, Stage::starts);
        for (std::size_t i = 0; i < lanes.size(); ++i) {
            if (const auto remark = remark_on_starts(lanes[i].executor.info(), of_starts_[i]))
                store_.warn(*remark);
        }
        return goes_on;
    }

    bool search(const std::vector<Lane>& lanes, Stage stage) {
        Budget endless;
        return search(lanes, stage, endless);
    }

    // Whether the run may go on.
    bool search(const std::vector<Lane>& lanes, Stage stage, Budget& budget) {
        store_.skip_time();
        Search search(lanes, budget, settings_.jobs);
        LiveLine progress(Seconds(settings_.proves() ? 2 : 60));
        search.on_wait = [&] {
            store_.keep_time();
            learning_.keep_up();
            if (progress.due()) progress.show(progress_text(budget));
        };
        while (auto outcome = store_.disk_error() ? std::nullopt : search.next()) {
            has_changed_lanes_ = stage == Stage::generated && lanes_.gives_up(*outcome);
            if (has_changed_lanes_) return false;
            const Lane& lane = lanes[outcome->lane];
            const bool found = outcome->failed() && file_findings(lane, stage, *outcome);
            if (stage == Stage::starts) of_starts_[outcome->lane] += outcome->tally;
            if (stage == Stage::corpus) {
                if (outcome->failed()) outcome->repeated_at.push_back(outcome->index());
                for (const std::uint64_t index : outcome->repeated_at) {
                    learning_.hold(lane.executor.info(), lanes_.stored_cases[outcome->lane][index]);
                }
            }
            // Only generated cases count, since the others are tried in every run.
            if (stage == Stage::generated) count(*outcome, found);
            if (!found) continue;
            is_stopped_ = !settings_.keep_going && !settings_.proves();
            if (is_stopped_) return false;
            triage_.settle();
            if (!settings_.proves() || stage != Stage::generated) continue;
            if (outcome->died || lane.task.enumeration->counts_failures)
                lanes_.generated[outcome->lane].limit = 0;
            has_changed_lanes_ = true;
            return false;
        }
        return !store_.disk_error();
    }

    void count(Outcome& outcome, bool has_failed) {
        Lane& lane = lanes_.generated[outcome.lane];
        Segment& segment = lanes_.segment_of(outcome.lane);
        lane.done.add(outcome.range);
        if (has_failed && outcome.died && segment.scope) outcome.tally = {.cases = 1};
        if (has_failed) outcome.tally.failed = std::max<std::uint64_t>(outcome.tally.failed, 1);
        if (outcome.tally.worst.error > segment.tally.worst.error)
            describe_worst(lane.executor, outcome.tally.worst);
        if (!segment.scope) this_run_[segment.key.subject] += outcome.tally;
        // Until it has got through them all, the next run starts them again.
        if (lanes_.checks_again[outcome.lane] ? outcome.range.end == lane.limit : outcome.runs > 0)
            segment.build = lanes_.build;
        if (lanes_.checks_again[outcome.lane]) return;
        for (const auto& [name, count] : outcome.repeats) state_.occurrences[name] += count;
        segment.done.add(outcome.range);
        segment.tally += outcome.tally;
    }

    // Adds them to the outcome's repeats. False if there turn out to be none.
    bool file_findings(const Lane& lane, Stage stage, Outcome& outcome) {
        if (lane.task.guide) lane.task.guide->penalise(outcome.lineage);
        if (const KnownFailure* const bug = repeated_report(lane.executor, lane.task, outcome)) {
            add_count(outcome.repeats, bug->name);
            return true;
        }
        Executor executor = lane.executor;
        executor.known = nullptr;
        const std::vector<Finding> findings = investigate(executor, lane.task, outcome);
        const std::uint64_t index = outcome.index();
        std::uint64_t number = stage == Stage::generated ? state_.shard.number_at(index) : index;
        if (lane.task.enumeration)
            number = lanes_.segment_of(outcome.lane).tally.cases + outcome.runs - 1;
        const bool is_example = stage == Stage::regressions && index < executor.info().examples;
        if (stage == Stage::regressions && !is_example) number -= executor.info().examples;
        const std::string given_as =
            is_example || stage == Stage::starts ? lane.task.source.name(index) : "";
        for (const Finding& finding : findings) {
            add_count(outcome.repeats, triage_.record({finding, number, stage, given_as}));
        }
        return !findings.empty();
    }

    std::string progress_text(const Budget& budget) {
        if (settings_.proves())
            return proof_progress(state_, settings_.counts_failures, budget.runs, budget.elapsed());
        const auto rate = static_cast<double>(budget.runs) / budget.elapsed().count();
        return fmt::format("{}{}  {}  {} a second  {}{}", duration_text(budget.elapsed()),
                           budget.time == Seconds::max() ? "" : " of " + duration_text(budget.time),
                           counted(state_.cases(), "case"),
                           with_commas(static_cast<std::uint64_t>(rate)),
                           counted(store_.findings().size(), "finding"), learning_.progress_text());
    }

    const RunSettings& settings_;
    Store& store_;
    CampaignState& state_ = store_.state();
    Triage triage_;
    Learning learning_;
    Lanes lanes_;
    std::vector<Tally> of_starts_;  // by lane
    bool has_changed_lanes_ = false;
    bool is_stopped_ = false;                // for a finding
    std::map<std::string, Tally> this_run_;  // by subject
};

}  // namespace

int run_campaign(const Subjects& subjects, const std::vector<Selected>& selected,
                 const RunSettings& settings, Store& store,
                 const std::function<void(const Summary&)>& show) {
    store.state().warnings.clear();
    auto& breakdown = store.state().breakdown = std::nullopt;
    std::exception_ptr cut_short;
    try {
        CampaignRun(subjects, selected, settings, store).run();
    } catch (const std::exception& error) {
        cut_short = std::current_exception();
        if (dynamic_cast<const Interrupted*>(&error) == nullptr) breakdown = error.what();
    }
    store.save_state();
    if (store.disk_error()) breakdown = store.disk_error();
    const Summary summary = summarise({store.contents()});
    for (const std::string& warning : summary.warnings) {
        const bool said = breakdown || settings.proves() ||
                          std::ranges::count(store.state().warnings, warning) != 0;
        if (!said) print_note("warning: " + warning);
    }
    show(summary);
    if (store.disk_error()) throw std::runtime_error(*store.disk_error());
    if (cut_short) std::rethrow_exception(cut_short);
    return exit_code_for(summary);
}

}  // namespace lockstep::detail
