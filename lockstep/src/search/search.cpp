#include "lockstep/src/search/search.hpp"

#include "lockstep/src/support/interrupt.hpp"

#include <algorithm>

namespace lockstep::detail {
namespace {

// Long enough that handing out work costs nothing, short enough that little is lost to a kill.
constexpr Seconds batch_time{0.1};
// Only these keep their workers between batches, as each takes memory and descriptors.
constexpr std::size_t most_idle_lanes = 64;

// For each job: how far the others may run ahead of a slow batch.
constexpr std::size_t most_finished = 16;

std::vector<Lane> starting_at(Lane lane, std::uint64_t from) {
    lane.done.add({0, from});
    return {std::move(lane)};
}

}  // namespace

Search::Search(std::vector<Lane> lanes, Budget& budget, std::size_t jobs)
    : budget_(budget), jobs_(jobs) {
    for (Lane& lane : lanes) lanes_.push_back({std::move(lane)});
}

Search::Search(Lane lane, std::uint64_t from, Budget& budget)
    : Search(starting_at(std::move(lane), from), budget) {
    jobs_ = std::max(jobs_, lanes_.front().executor.program_jobs);
}

std::optional<Outcome> Search::next() {
    for (bool idle = false; budget_.runs < budget_.most_runs;) {
        throw_if_interrupted();
        for (Queue& lane : lanes_) {
            if (auto outcome = release(lane, idle)) return outcome;
        }
        if (idle) break;
        while (running_.size() < jobs_ && start_batch()) {
        }
        idle = running_.empty();
        if (!idle && !collect()) Child::wait_for_news();
        if (on_wait) on_wait();
    }
    return std::nullopt;
}

// The lowest cases that nobody has.
Range Search::next_range(std::size_t index) const {
    const Queue& lane = lanes_[index];
    Ranges claimed = lane.done;
    for (const auto& [begin, outcome] : lane.finished) claimed.add(outcome.range);
    for (const Running& it : running_) {
        if (it.lane == index) claimed.add(it.range);
    }
    Range range = claimed.first_gap(lane.limit);
    const std::size_t ahead = lane.finished.size() + running_.size();
    const bool may_run_ahead =
        ahead < most_finished * jobs_ && ahead < budget_.most_runs - budget_.runs;
    if (range.empty() || (!may_run_ahead && range.begin != lane.done.first_gap(lane.limit).begin)) {
        return {};
    }
    if (jobs_ == 1) return range;
    const std::uint64_t stride = lane.task.stride();
    const std::uint64_t size =
        lane.task.each ? 1 : (lane.batch_size + stride - 1) / stride * stride;
    return {range.begin, range.begin + std::min(size, range.end - range.begin)};
}

bool Search::start_batch() {
    const Seconds left = budget_.time - budget_.elapsed();
    std::optional<Running> best;
    for (std::size_t i = 0; i < lanes_.size(); ++i) {
        if (lanes_[i].has_begun && left <= Seconds(0)) continue;
        if (best && lanes_[best->lane].time_spent <= lanes_[i].time_spent) continue;
        if (const Range range = next_range(i); !range.empty()) best = Running{i, range, nullptr};
    }
    if (!best) return false;
    Queue& lane = lanes_[best->lane];
    lane.has_begun = true;
    // Charged now and settled later, so that idle workers spread over the lanes.
    lane.time_spent += batch_time;
    if (lane.idle.empty()) lane.idle.push_back(std::make_unique<Slot>(lane.executor, lane.task));
    best->slot = std::move(lane.idle.back());
    lane.idle.pop_back();
    // However many lanes there are, each gets a few turns.
    const Seconds share = budget_.time / static_cast<double>(2 * lanes_.size());
    best->slot->start({best->range, budget_.most_runs - budget_.runs,
                       std::min({left, share, jobs_ == 1 ? batch_time : 3 * batch_time})});
    running_.push_back(std::move(*best));
    return true;
}

bool Search::collect() {
    for (auto it = running_.begin(); it != running_.end(); ++it) {
        auto outcome = it->slot->finished();
        if (!outcome) continue;
        Queue& lane = lanes_[outcome->lane = it->lane];
        lane.time_spent += Clock::now() - it->started - batch_time;
        const auto cases = static_cast<double>(outcome->range.end - it->range.begin);
        // By the cases' own time: fewer of them would not make a batch's fixed costs smaller.
        const Seconds took = std::max(outcome->case_time, Seconds(1e-6));
        const double fitting = outcome->failed() ? cases : cases * batch_time / took;
        const double most =
            std::min(4 * std::max(cases, static_cast<double>(lane.batch_size)), 0x1p62);
        lane.batch_size = static_cast<std::uint64_t>(std::clamp(fitting, 1.0, most));
        // Whatever failed may have left its process in any state.
        if (!outcome->failed() && !outcome->is_spoilt && !lane.task.isolated &&
            it->lane < most_idle_lanes)
            lane.idle.push_back(std::move(it->slot));
        running_.erase(it);
        if (outcome->exhausted) lane.limit = std::min(lane.limit, outcome->range.end);
        if (!outcome->range.empty())
            lane.finished.emplace(outcome->range.begin, std::move(*outcome));
        return true;
    }
    return false;
}

// When the time is up, a failure is given out even if cases before it are left undone.
std::optional<Outcome> Search::release(Queue& lane, bool out_of_turn) {
    const auto is_due = [&](const auto& it) {
        return out_of_turn ? it.second.failed() : it.first <= lane.done.first_gap(lane.limit).begin;
    };
    const auto found = std::ranges::find_if(lane.finished, is_due);
    if (found == lane.finished.end()) return std::nullopt;
    Outcome outcome = std::move(lane.finished.extract(found).mapped());
    lane.done.add(outcome.range);
    for (const std::uint64_t hash : outcome.tried) {
        if (lane.task.tried->insert(hash).second || outcome.runs == 0) continue;
        --outcome.runs;  // another job had the same case at the same time
    }
    budget_.runs += outcome.runs;
    return outcome;
}

Outcome run_alone(const Executor& executor, Task task, std::uint64_t index) {
    task.each = task.isolated = true;
    task.tried = nullptr;
    const auto run = [&] {
        Budget budget;
        return Search({executor, task, index + 1}, index, budget).next().value();
    };
    Outcome outcome = run();
    if (outcome.killed_from_outside) outcome = run();
    if (!outcome.died || !task.plan.illustrate) return outcome;
    // A failure of the drawing must not hide the one that it draws.
    const Failure failure = outcome.failure();
    if (failure.actor.role != Role::drawing) return outcome;
    task.plan.illustrate = false;
    outcome = run();
    outcome.warnings.push_back("there is no picture: " + failure_text(executor.info(), failure));
    return outcome;
}

}  // namespace lockstep::detail
