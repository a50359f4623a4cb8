#include "lockstep/src/campaign/campaign.hpp"

#include "lockstep/src/campaign/exhaustion.hpp"
#include "lockstep/src/campaign/learning.hpp"
#include "lockstep/src/campaign/state.hpp"
#include "lockstep/src/campaign/triage.hpp"
#include "lockstep/src/search/blame.hpp"
#include "lockstep/src/search/guidance.hpp"
#include "lockstep/src/subject/counts.hpp"
#include "lockstep/src/support/process_table.hpp"
#include "lockstep/src/support/terminal.hpp"
#include "lockstep/src/support/text.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace lockstep::detail {
namespace {

class CampaignRun {
public:
    CampaignRun(const Subjects& subjects, const RunSettings& settings, Store& store)
        : settings_(settings), store_(store), triage_(subjects, store), learning_(store) {}

    void run(const std::vector<Selected>& selected) {
        drop_stale_scopes(state_, build_);
        state_.active = mapped(selected, [&](auto& it) { return add_lanes(it, selected.size()); });
        if (!settings_.imported.empty() && !imports_any_) {
            store_.warn("--corpus has no cases for anything that this run guides");
        }
        store_.save_state();
        triage_.replay_earlier(settings_.limits);
        triage_.settle();
        if (search(regressions_, Stage::regressions)) search_generated();
        for (auto& [name, trials] : trials_) {
            if (is_stopped_ || has_finding(name)) continue;
            for (Finding& it : trials.findings())
                triage_.record({std::move(it), 0, Stage::generated});
        }
        triage_.settle();
        for (const Lane& lane : generated_) {
            const auto& guide = lane.task.guide;
            if (guide && guide->cases() > 0 && guide->corpus().sites().empty() &&
                store_.findings().empty())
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
    // Returns the subject's segment.
    std::size_t add_lanes(const Selected& selected, std::size_t subjects) {
        const auto& [subject, engines] = selected;
        const SubjectInfo& info = subject->info();
        const Executor executor = make_executor(*subject, engines, settings_.limits({}));
        regressions_.push_back(
            {executor,
             {.source = regressions_of(info), .plan = {engines}, .must_check = true},
             info.regressions.size()});
        Lane& lane = generated_.emplace_back(Lane{executor, {{}, {engines}, true}});
        checks_again_.push_back(false);
        Trials& trials = trials_[info.name];
        std::optional<Space> space;
        if (proves()) {
            std::tie(space, trials) = settings_.proofs.at(info.name);
        } else {
            space = space_within_budget(lane, settings_, state_, subjects, trials);
        }
        if (!space) return sample(generated_.size() - 1);
        lane = enumerating(lane, *space, state_.shard, proves());
        if (settings_.keep_going) lane.executor.known = &triage_.tell_apart(info.name, nullptr);
        const std::size_t segment = open_segment(state_, lane, *space, proves(), build_);
        // It is here only for what its trials have found.
        if (!space->obstacle.empty()) lane.limit = 0;
        return segment;
    }

    bool proves() const { return !settings_.proofs.empty(); }

    bool has_finding(const std::string& subject) {
        return std::ranges::any_of(store_.findings(), [&](const FiledFinding& it) {
            return it.finding.subject == subject && it.finding.status != Status::fixed;
        });
    }

    // Makes that lane one of generated cases, and returns its segment.
    std::size_t sample(std::size_t index) {
        Lane& lane = generated_[index];
        lane.executor.known = nullptr;
        const Executor executor = lane.executor;
        const SubjectInfo& info = executor.info();
        const std::vector<EngineId> engines = lane.task.plan.engines;
        const Schedule schedule(info, state_.seed);
        const std::uint64_t cases = state_.wanted_cases.value_or(UINT64_MAX);
        lane = {executor,
                {schedule.source(state_.shard), {engines}, true},
                state_.shard.share_of(cases)};
        if (settings_.may_guide) add_guide(lane, schedule, cases, trials_[info.name], state_.shard);
        const Guide* const guide = lane.task.guide.get();
        if (guide != nullptr) unfollowed_.push_back(index);
        if (guide == nullptr && info.can_enumerate) {
            const Space space = survey_space(lane, {.runs_bodies = false}, trials_[info.name]);
            lane.task.source = without_repeats(lane.task.source, space, mix(state_.seed));
        }
        if (settings_.keep_going) lane.executor.known = &triage_.tell_apart(info.name, guide);
        if (guide != nullptr) {
            std::vector<StoredCorpus> corpora = store_.contents().corpora;
            corpora.insert(corpora.end(), settings_.imported.begin(), settings_.imported.end());
            imports_any_ = imports_any_ || std::ranges::count(settings_.imported, info.name,
                                                              &StoredCorpus::subject) != 0;
            stored_.push_back(
                replaying(lane, stored_cases_.emplace_back(cases_for(info, corpora))));
        }
        const std::size_t segment =
            open_segment(state_, executor, engines, settings_.engine, guide != nullptr);
        lane.done = state_.segments[segment].done;
        // What another build has passed says nothing of this one.
        const bool is_stale = lane.limit > 0 && lane.done.first_gap(lane.limit).empty() &&
                              state_.segments[segment].build != build_;
        checks_again_[index] = is_stale;
        if (is_stale) {
            print_note(info.name + ": the program has changed, so its cases are checked again");
            lane.done = {};
        }
        return segment;
    }

    // Where each enumeration goes on from, and whether it does.
    void steer_enumerations() {
        for (std::size_t i = 0; i < generated_.size(); ++i) {
            Lane& lane = generated_[i];
            if (!lane.task.enumeration) continue;
            Segment& segment = state_.segments[state_.active[i]];
            const bool has_failed = has_finding(segment.key.subject);
            // Its failures have been dismissed, or were not the program's own.
            if (segment.tally.failed > 0 && !has_failed) segment.restart();
            lane.done = segment.done;
            if (!proves() || segment.tally.failed == 0) continue;
            lane.task.enumeration->counts_failures = true;
            if (!settings_.counts_failures) lane.limit = 0;
        }
    }

    void search_generated() {
        std::optional<Budget> budget;
        try {
            do {
                if (!search(stored_, Stage::corpus)) break;
                stored_.clear();
                stored_cases_.clear();
                for (const std::size_t i : std::exchange(unfollowed_, {}))
                    learning_.follow(state_.active[i], generated_[i].executor.info(),
                                     generated_[i].task.guide);
                steer_enumerations();
                if (!budget) budget = {.time = settings_.time};
                has_changed_lanes_ = false;
                search(generated_, Stage::generated, *budget);
            } while (has_changed_lanes_);
        } catch (...) {
            learning_.keep_up(true);
            throw;
        }
        learning_.keep_up(true);
    }

    // Probes can miss what a few cases draw. Whether the lane has had to stop enumerating.
    bool gives_up(const Outcome& outcome) {
        if (!generated_[outcome.lane].task.enumeration || outcome.failed()) return false;
        Segment& segment = state_.segments[state_.active[outcome.lane]];
        if (proves() && !outcome.obstacle.empty())
            throw InputError(
                fmt::format("{} cannot be proved, as {}; use --up-to, or narrow that domain",
                            segment.key.subject, outcome.obstacle));
        const std::uint64_t cases = segment.tally.cases + outcome.tally.cases;
        if (outcome.obstacle.empty() && cases <= state_.wanted_cases.value_or(UINT64_MAX))
            return false;
        segment.restart();
        state_.active[outcome.lane] = sample(outcome.lane);
        return has_changed_lanes_ = true;
    }

    bool search(const std::vector<Lane>& lanes, Stage stage) {
        Budget endless;
        return search(lanes, stage, endless);
    }

    // Whether the run may go on.
    bool search(const std::vector<Lane>& lanes, Stage stage, Budget& budget) {
        store_.skip_time();
        Search search(lanes, budget, settings_.jobs);
        LiveLine progress(Seconds(proves() ? 2 : 60));
        search.on_wait = [&] {
            store_.keep_time();
            learning_.keep_up();
            if (progress.due()) progress.show(progress_text(budget));
        };
        while (auto outcome = store_.disk_error() ? std::nullopt : search.next()) {
            if (stage == Stage::generated && gives_up(*outcome)) return false;
            const Lane& lane = lanes[outcome->lane];
            const bool found = outcome->failed() && file_findings(lane, stage, *outcome);
            if (stage == Stage::corpus) {
                if (outcome->failed()) outcome->repeated_at.push_back(outcome->index());
                for (const std::uint64_t index : outcome->repeated_at) {
                    learning_.hold(lane.executor.info(), stored_cases_[outcome->lane][index]);
                }
            }
            // Only generated cases count, since the others are tried in every run.
            if (stage == Stage::generated) count(*outcome, found);
            if (!found) continue;
            is_stopped_ = !settings_.keep_going && !proves();
            if (is_stopped_) return false;
            triage_.settle();
            if (!proves() || stage != Stage::generated) continue;
            if (outcome->died || lane.task.enumeration->counts_failures)
                generated_[outcome->lane].limit = 0;
            has_changed_lanes_ = true;
            return false;
        }
        return !store_.disk_error();
    }

    void count(Outcome& outcome, bool has_failed) {
        Lane& lane = generated_[outcome.lane];
        Segment& segment = state_.segments[state_.active[outcome.lane]];
        lane.done.add(outcome.range);
        if (has_failed) outcome.tally.failed = std::max<std::uint64_t>(outcome.tally.failed, 1);
        if (outcome.tally.worst.error > segment.tally.worst.error)
            describe_worst(lane.executor, outcome.tally.worst);
        if (!segment.scope) this_run_[segment.key.subject] += outcome.tally;
        // Until it has got through them all, the next run starts them again.
        if (checks_again_[outcome.lane] ? outcome.range.end == lane.limit : outcome.runs > 0)
            segment.build = build_;
        if (checks_again_[outcome.lane]) return;
        for (const auto& [name, count] : outcome.repeats) state_.occurrences[name] += count;
        segment.done.add(outcome.range);
        segment.tally += outcome.tally;
    }

    // Adds them to the outcome's repeats. False if there turn out to be none.
    bool file_findings(const Lane& lane, Stage stage, Outcome& outcome) {
        Executor executor = lane.executor;
        executor.known = nullptr;
        const std::vector<Finding> findings = investigate(executor, lane.task, outcome);
        const std::uint64_t index = outcome.index();
        std::uint64_t number = stage == Stage::generated ? state_.shard.number_at(index) : index;
        if (lane.task.enumeration)
            number = state_.segments[state_.active[outcome.lane]].tally.cases + outcome.runs - 1;
        for (const Finding& finding : findings) {
            add_count(outcome.repeats, triage_.record({finding, number, stage}));
        }
        if (lane.task.guide) lane.task.guide->penalise(outcome.lineage);
        return !findings.empty();
    }

    std::string progress_text(const Budget& budget) {
        if (proves())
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
    std::vector<Lane> regressions_;
    std::vector<Lane> stored_;
    std::vector<std::vector<Choices>> stored_cases_;  // of each of those
    bool imports_any_ = false;
    std::vector<Lane> generated_;
    std::vector<bool> checks_again_;       // for each of those: its cases have been counted before
    std::vector<std::size_t> unfollowed_;  // those whose guides have yet to see the stored cases
    bool has_changed_lanes_ = false;
    std::map<std::string, Trials> trials_;  // by subject
    bool is_stopped_ = false;               // for a finding
    std::uint64_t build_ = this_build();
    std::map<std::string, Tally> this_run_;  // by subject
};

}  // namespace

void run_campaign(const Subjects& subjects, const std::vector<Selected>& selected,
                  const RunSettings& settings, Store& store) {
    CampaignRun(subjects, settings, store).run(selected);
}

}  // namespace lockstep::detail
