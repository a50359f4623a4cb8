#pragma once

#include "lockstep/src/execute/slot.hpp"
#include "lockstep/src/search/sources.hpp"

#include <cstddef>
#include <cstdint>
#include <deque>
#include <functional>
#include <map>
#include <optional>
#include <vector>

namespace lockstep::detail {

struct Budget {
    std::uint64_t most_runs = UINT64_MAX;
    Seconds time = Seconds::max();
    std::uint64_t runs = 0;
    Clock::time_point started = Clock::now();

    Seconds elapsed() const { return Clock::now() - started; }
    bool spent() const { return runs >= most_runs || elapsed() >= time; }
};

// One task's share of a search.
struct Lane {
    Executor executor;
    Task task;
    std::uint64_t limit = UINT64_MAX;  // the first index not to try
    Ranges done{};
};

// The one loop. It hands each lane's cases to its executor, `jobs` batches at a time, and gives the
// lanes equal time, and at least a case. A lane's outcomes come in the order of its cases, so
// nothing that a caller sees depends on the number of jobs. What is still running is dropped with
// this object.
class Search {
public:
    Search(std::vector<Lane> lanes, Budget& budget, std::size_t jobs = 1);
    // The lane's cases from `from` on, with as many jobs as its executor's program takes.
    Search(Lane lane, std::uint64_t from, Budget& budget);

    // Nothing once the cases or the budget have run out. Throws Interrupted.
    std::optional<Outcome> next();

    std::function<void()> on_wait;  // is called every few milliseconds

private:
    struct Queue : Lane {
        std::map<std::uint64_t, Outcome> finished{};  // by first index, until their turn comes
        std::vector<std::unique_ptr<Slot>> idle{};
        std::uint64_t batch_size = 8;
        Seconds time_spent{};
        bool has_begun = false;
    };
    struct Running {
        std::size_t lane;
        Range range;
        std::unique_ptr<Slot> slot;
        Clock::time_point started = Clock::now();
    };

    Range next_range(std::size_t index) const;
    bool start_batch();
    bool collect();
    std::optional<Outcome> release(Queue& lane, bool out_of_turn);

    std::deque<Queue> lanes_;
    Budget& budget_;
    std::size_t jobs_;
    std::vector<Running> running_;
};

// One case of the task, in a fresh process. A worker that is killed from outside gets a second try.
Outcome run_alone(const Executor& executor, Task task, std::uint64_t index = 0);

}  // namespace lockstep::detail
