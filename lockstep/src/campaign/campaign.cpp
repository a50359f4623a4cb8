#include "lockstep/src/campaign/campaign.hpp"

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
        state_.active =
            mapped(selected, [&](auto& it) { return add_lanes(*it.subject, it.engines); });
        if (!settings_.imported.empty() && !imports_any_) {
            store_.warn("--corpus has no cases for anything that this run guides");
        }
        store_.save_state();
        triage_.replay_earlier(settings_.limits);
        triage_.settle();
        if (search(regressions_, Stage::regressions) && search(stored_, Stage::corpus))
            search_generated();
        for (const auto& [name, findings] : met_before_) {
            const auto is_own = [&, &subject = name](const FiledFinding& it) {
                return it.finding.subject == subject && it.finding.status != Status::fixed;
            };
            if (is_stopped_) break;
            if (std::ranges::any_of(store_.findings(), is_own)) continue;
            for (Finding& it : findings()) triage_.record({std::move(it), 0, Stage::generated});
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
    std::size_t add_lanes(const Subject& subject, const std::vector<EngineId>& engines) {
        const SubjectInfo& info = subject.info();
        const Executor executor = make_executor(subject, engines, settings_.limits({}));
        regressions_.push_back(
            {executor,
             {.source = regressions_of(info), .plan = {engines}, .must_check = true},
             info.regressions.size()});
        const Schedule schedule(info, state_.seed);
        Lane lane{executor,
                  {schedule.source(state_.shard), {engines}, true},
                  state_.shard.share_of(state_.wanted_cases.value_or(UINT64_MAX))};
        if (settings_.may_guide)
            met_before_[info.name] =
                add_guide(lane, schedule, state_.wanted_cases.value_or(UINT64_MAX), state_.shard);
        const Guide* const guide = lane.task.guide.get();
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
        if (checks_again_.emplace_back(is_stale)) {
            print_note(info.name + ": the program has changed, so its cases are checked again");
            lane.done = {};
        }
        generated_.push_back(std::move(lane));
        return segment;
    }

    void search_generated() {
        for (std::size_t i = 0; i < generated_.size(); ++i) {
            const Lane& lane = generated_[i];
            if (lane.task.guide)
                learning_.follow(state_.active[i], lane.executor.info(), lane.task.guide);
        }
        try {
            search(generated_, Stage::generated, {.time = settings_.time});
        } catch (...) {
            learning_.keep_up(true);
            throw;
        }
        learning_.keep_up(true);
    }

    // Whether the run may go on.
    bool search(const std::vector<Lane>& lanes, Stage stage, Budget budget = {}) {
        store_.skip_time();
        Search search(lanes, budget, settings_.jobs);
        LiveLine progress;
        search.on_wait = [&] {
            store_.keep_time();
            learning_.keep_up();
            if (progress.due()) progress.show(progress_text(budget));
        };
        while (auto outcome = store_.disk_error() ? std::nullopt : search.next()) {
            const Lane& lane = lanes[outcome->lane];
            const bool found = outcome->failed() && file_findings(lane, stage, *outcome);
            if (stage == Stage::corpus) {
                if (outcome->failed()) outcome->repeated_at.push_back(outcome->index());
                for (const std::uint64_t index : outcome->repeated_at) {
                    learning_.hold(lane.executor.info(), stored_cases_[outcome->lane][index]);
                }
            }
            // Only generated cases count, since the others are tried in every run.
            if (stage == Stage::generated) count(*outcome);
            if (!found) continue;
            is_stopped_ = !settings_.keep_going;
            if (is_stopped_) return false;
            triage_.settle();
        }
        return !store_.disk_error();
    }

    void count(const Outcome& outcome) {
        Segment& segment = state_.segments[state_.active[outcome.lane]];
        this_run_[segment.key.subject] += outcome.tally;
        // Until it has got through them all, the next run starts them again.
        if (checks_again_[outcome.lane] ? outcome.range.end == generated_[outcome.lane].limit
                                        : outcome.runs > 0)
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
        const std::uint64_t number =
            stage == Stage::generated ? state_.shard.number_at(index) : index;
        for (const Finding& finding : findings) {
            add_count(outcome.repeats, triage_.record({finding, number, stage}));
        }
        if (lane.task.guide) lane.task.guide->penalise(outcome.lineage);
        return !findings.empty();
    }

    std::string progress_text(const Budget& budget) {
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
    std::vector<bool> checks_again_;  // for each of those: its cases have been counted before
    std::map<std::string, std::function<std::vector<Finding>()>> met_before_;  // by subject
    bool is_stopped_ = false;                                                  // for a finding
    std::uint64_t build_ = this_build();
    std::map<std::string, Tally> this_run_;  // by subject
};

}  // namespace

void run_campaign(const Subjects& subjects, const std::vector<Selected>& selected,
                  const RunSettings& settings, Store& store) {
    CampaignRun(subjects, settings, store).run(selected);
}

}  // namespace lockstep::detail
