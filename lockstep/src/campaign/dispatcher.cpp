#include "lockstep/src/campaign/dispatcher.hpp"

#include "lockstep/src/execute/supervisor.hpp"
#include "lockstep/src/execute/wire.hpp"
#include "lockstep/src/search/contained.hpp"
#include "lockstep/src/support/terminal.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace lockstep::detail {
namespace {

// Long enough that handing out work costs nothing, short enough that little is lost to a kill.
constexpr Seconds batch_time{0.1};

// One game's share of the work.
struct Lane {
    const Target* target;
    Schedule schedule;
    Segment* segment;
    std::uint64_t limit;
    std::uint64_t batch_size = 8;
    Seconds time_spent{0};
};

struct Assignment {
    std::size_t lane;
    Batch batch;
    Clock::time_point sent;
};

class Dispatcher {
public:
    Dispatcher(const std::vector<Target>& targets, const RunSettings& settings, Store& store,
               Triage& triage)
        : settings_(settings), store_(store), triage_(triage), assignments_(settings.jobs) {
        CampaignState& state = store.state();
        const std::uint64_t limit = state.shard.share_of(state.wanted_cases.value_or(UINT64_MAX));
        for (std::size_t i = 0; i < targets.size(); ++i) {
            lanes_.push_back({&targets[i], Schedule(*targets[i].game, state.seed),
                              &state.segments[state.active[i]], limit});
        }
    }

    void run() {
        Supervisor supervisor(
            settings_.jobs, settings_.limits,
            [this](auto request, Beacon& beacon) { return work(request, beacon); });
        LiveLine progress;
        for (;;) {  // each pass waits for work that the limits bound
            while (const auto slot = supervisor.free_slot()) {
                assignments_[*slot] = next_assignment();
                if (!assignments_[*slot]) break;
                supervisor.submit(*slot, pack(*assignments_[*slot]));
            }
            if (!supervisor.any_busy()) break;
            store_.keep_time();
            if (progress.due()) progress.show(progress_text());
            if (const auto finished = supervisor.wait()) {
                accept(*std::exchange(assignments_[finished->slot], {}), finished->outcome);
            }
        }
        store_.keep_time();
    }

private:
    std::string work(std::string_view request, Beacon& beacon) const {
        const auto assignment = unpack<Assignment>(request);
        const Lane& lane = lanes_[assignment.lane];
        return pack(run_batch(*lane.target->game, lane.schedule, lane.target->engines,
                              assignment.batch, beacon));
    }

    Range unclaimed(std::size_t lane) const {
        Ranges claimed = lanes_[lane].segment->done;
        for (const auto& it : assignments_) {
            if (it && it->lane == lane) claimed.add({it->batch.begin, it->batch.end});
        }
        return claimed.first_gap(lanes_[lane].limit);
    }

    // The lowest undone cases of the game that has had the least time.
    std::optional<Assignment> next_assignment() {
        const auto now = Clock::now();
        const Seconds left = settings_.time.value_or(Seconds::max()) - (now - started_);
        if (left <= Seconds(0) || store_.disk_error()) return std::nullopt;
        std::optional<Assignment> best;
        for (std::size_t i = 0; i < lanes_.size(); ++i) {
            if (best && lanes_[best->lane].time_spent <= lanes_[i].time_spent) continue;
            const Range gap = unclaimed(i);
            if (gap.empty()) continue;
            const std::uint64_t size = std::min(lanes_[i].batch_size, gap.end - gap.begin);
            best = {
                i,
                {store_.state().shard, gap.begin, gap.begin + size, std::min(left, 3 * batch_time)},
                now};
        }
        // Charged now and settled later, so that idle workers spread over the games.
        if (best) lanes_[best->lane].time_spent += batch_time;
        return best;
    }

    void accept(const Assignment& assignment, const Outcome& outcome) {
        Lane& lane = lanes_[assignment.lane];
        const Seconds took = Clock::now() - assignment.sent;
        lane.time_spent += took - batch_time;
        if (outcome.death) {
            accept_death(lane, assignment.batch, *outcome.death);
            return;
        }
        const auto result = unpack<BatchResult>(outcome.reply);
        const std::uint64_t cases = result.tally.cases;
        const Range done{assignment.batch.begin, assignment.batch.begin + cases};
        const auto fitting =
            static_cast<std::uint64_t>(static_cast<double>(cases) * batch_time / took);
        lane.batch_size = std::clamp<std::uint64_t>(fitting, 1, 4 * lane.batch_size);
        if (!result.failures.empty())
            record(lane, done.end - 1, input_at(lane, done.end - 1), result.failures);
        complete(lane, done, result.tally);
    }

    // The cases before the fatal one lost their tally, and so are simply left undone.
    void accept_death(Lane& lane, const Batch& batch, const Death& death) {
        const ErasedGame& game = *lane.target->game;
        const std::uint64_t index = death.item;
        const std::uint64_t number = batch.shard.number_at(index);
        if (!death.killed_from_outside) require_engine_death(game, death, number);
        if (index < batch.begin || index >= batch.end) return;  // it had not begun
        const AnyCase input = input_at(lane, index);
        CheckPlan plan{lane.target->engines, lane.schedule.wants_relations(number)};
        // A kill may be an operator's or the kernel's: it is a finding only if it happens again.
        if (!death.killed_from_outside) {
            record(lane, index, input, {death.failure});
            std::erase(plan.engines, death.failure.engine);
        }
        Examination rest = examine(game, input, plan, settings_.limits, true);
        if (!death.killed_from_outside) {
            std::erase_if(rest.result.failures,
                          [&](const Failure& it) { return it.engine == death.failure.engine; });
        }
        record(lane, index, input, rest.result.failures);
        rest.tally.digest = case_hash(number, game.print(input), rest.result.answer);
        complete(lane, {index, index + 1}, rest.tally);
    }

    AnyCase input_at(const Lane& lane, std::uint64_t index) {
        return generate_contained(*lane.target->game, lane.schedule,
                                  store_.state().shard.number_at(index));
    }

    void record(Lane& lane, std::uint64_t index, const AnyCase& input,
                const std::vector<Failure>& failures) {
        if (failures.empty()) return;
        for (const Failure& failure : most_telling(failures)) {
            triage_.record(make_finding(*lane.target->game, input, failure, settings_.limits),
                           store_.state().shard.number_at(index));
        }
        if (settings_.keep_going) return;
        // The cases below this one still run, so that the same seed always shrinks the same case.
        for (Lane& other : lanes_) other.limit = &other == &lane ? std::min(lane.limit, index) : 0;
    }

    void complete(Lane& lane, Range range, const Tally& tally) {
        lane.segment->done.add(range);
        lane.segment->tally += tally;
        triage_.commit_counts();
        if (settings_.keep_going) triage_.settle();
    }

    std::string progress_text() {
        const CampaignState& state = store_.state();
        const Seconds elapsed = Clock::now() - started_;
        const auto rate = static_cast<double>(state.cases() - cases_at_start_) / elapsed.count();
        return fmt::format("{}{}  {}  {} a second  {}", duration_text(elapsed),
                           settings_.time ? " of " + duration_text(*settings_.time) : "",
                           counted(state.cases(), "case"),
                           with_commas(static_cast<std::uint64_t>(rate)),
                           counted(store_.findings().size(), "finding"));
    }

    const RunSettings& settings_;
    Store& store_;
    Triage& triage_;
    std::vector<Lane> lanes_;
    std::vector<std::optional<Assignment>> assignments_;  // by slot
    Clock::time_point started_ = Clock::now();
    std::uint64_t cases_at_start_ = store_.state().cases();
};

}  // namespace

void dispatch_cases(const std::vector<Target>& targets, const RunSettings& settings, Store& store,
                    Triage& triage) {
    store.skip_time();
    Dispatcher(targets, settings, store, triage).run();
}

}  // namespace lockstep::detail
