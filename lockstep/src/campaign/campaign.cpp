#include "lockstep/src/campaign/campaign.hpp"

#include "lockstep/src/campaign/segments.hpp"
#include "lockstep/src/campaign/triage.hpp"
#include "lockstep/src/game/counts.hpp"
#include "lockstep/src/search/blame.hpp"
#include "lockstep/src/support/terminal.hpp"

#include <fmt/format.h>

namespace lockstep::detail {
namespace {

class CampaignRun {
public:
    CampaignRun(const Games& games, const RunSettings& settings, Store& store)
        : settings_(settings), store_(store), triage_(games, store) {}

    void run(const std::vector<Target>& targets) {
        CampaignState& state = store_.state();
        std::vector<Lane> regressions;
        std::vector<Lane> generated;
        std::vector<std::size_t> active;
        for (const auto& [game, engines] : targets) {
            const Executor executor = make_executor(*game, engines, settings_.limits({}));
            active.push_back(open_segment(state, executor, engines, settings_.engine));
            regressions.push_back(
                {executor, {regressions_of(*game), {engines}}, game->info().regressions.size()});
            generated.push_back({executor,
                                 {Schedule(*game, state.seed).source(state.shard), {engines}, true},
                                 state.shard.share_of(state.wanted_cases.value_or(UINT64_MAX)),
                                 state.segments[active.back()].done});
        }
        state.active = std::move(active);
        store_.save_state();
        triage_.replay_earlier(settings_.limits);
        triage_.settle();
        if (search(regressions, {})) search(generated, {.time = settings_.time});
        triage_.settle();
        for (const auto& [game, tally] : this_run_) {
            if (const auto why = why_skipped(tally)) {
                print_note("warning: " +
                           state.warnings.emplace_back(game + " was skipped by " + *why));
            } else if (const auto problem = too_many_rejected(tally)) {
                throw std::runtime_error(game + ": " + *problem);
            }
        }
    }

private:
    // Whether the run may go on.
    bool search(const std::vector<Lane>& lanes, Budget budget) {
        CampaignState& state = store_.state();
        store_.skip_time();
        Search search(lanes, budget, settings_.jobs);
        LiveLine progress;
        search.on_wait = [&] {
            store_.keep_time();
            if (progress.due()) progress.show(progress_text(budget));
        };
        while (auto outcome = store_.disk_error() ? std::nullopt : search.next()) {
            const auto& [executor, task, limit, done] = lanes[outcome->lane];
            const bool is_generated = task.measures;
            std::vector<Finding> findings;
            if (outcome->failed()) findings = investigate(executor, task, *outcome);
            for (const Finding& finding : findings) {
                const std::uint64_t index = outcome->index();
                const std::string name = triage_.record(
                    {finding, is_generated ? state.shard.number_at(index) : index, !is_generated});
                // A regression is tried in every run, and a generated case only once.
                if (is_generated) ++state.occurrences[name];
            }
            if (is_generated) {
                Segment& segment = state.segments[state.active[outcome->lane]];
                segment.done.add(outcome->range);
                segment.tally += outcome->tally;
                if (executor.info().is_property) this_run_[segment.key.game] += outcome->tally;
            }
            if (findings.empty()) continue;
            if (!settings_.keep_going) return false;
            triage_.settle();
        }
        return !store_.disk_error();
    }

    std::string progress_text(const Budget& budget) {
        const auto rate = static_cast<double>(budget.runs) / budget.elapsed().count();
        return fmt::format("{}{}  {}  {} a second  {}", duration_text(budget.elapsed()),
                           budget.time == Seconds::max() ? "" : " of " + duration_text(budget.time),
                           counted(store_.state().cases(), "case"),
                           with_commas(static_cast<std::uint64_t>(rate)),
                           counted(store_.findings().size(), "finding"));
    }

    const RunSettings& settings_;
    Store& store_;
    Triage triage_;
    std::map<std::string, Tally> this_run_;  // by property
};

}  // namespace

void run_campaign(const Games& games, const std::vector<Target>& targets,
                  const RunSettings& settings, Store& store) {
    CampaignRun(games, settings, store).run(targets);
}

}  // namespace lockstep::detail
