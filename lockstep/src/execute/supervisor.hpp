#pragma once

#include "lockstep/src/execute/worker.hpp"

#include <cstddef>
#include <memory>
#include <optional>
#include <vector>

namespace lockstep::detail {

// The one way to run code that may crash, hang or eat memory: a single thread that forks workers,
// watches their beacons, and replaces those that die.
class Supervisor {
public:
    struct Finished {
        std::size_t slot;
        Outcome outcome;
    };

    Supervisor(std::size_t slots, Limits limits, Job job);

    std::optional<std::size_t> free_slot() const;
    bool any_busy() const;
    void submit(std::size_t slot, std::string_view request);

    // Waits a few milliseconds at most, so that the caller can keep its own clocks.
    // Throws Interrupted.
    std::optional<Finished> wait();

private:
    Limits limits_;
    Job job_;
    std::vector<std::unique_ptr<Worker>> workers_;  // null until needed
    std::size_t next_served_ = 0;
};

// Runs one piece of work in a fresh worker.
Outcome contain(const Limits& limits, const std::function<std::string(Beacon&)>& work);

}  // namespace lockstep::detail
