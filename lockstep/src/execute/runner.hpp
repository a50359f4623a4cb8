#pragma once

#include "lockstep/src/execute/program_run.hpp"

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <map>
#include <span>

namespace lockstep::detail {

// Runs other people's programs, any number at once, from one thread. Whatever they do, each run
// ends within its limits and leaves no process behind. It contains accidents; it is no sandbox.
class Runner {
public:
    using Ticket = std::uint64_t;

    struct Finished {
        Ticket ticket;
        RunResult result;
    };

    Runner();
    Runner(const Runner&) = delete;
    Runner& operator=(const Runner&) = delete;
    ~Runner();

    // A private folder that lasts as long as the runner.
    const std::filesystem::path& scratch() const { return scratch_; }

    // A path that leads into a run's working folder, made relative to it. Others stay as they are.
    std::string within_run_folder(const std::string& path) const;

    Ticket start(const RunRequest& request);
    std::size_t running() const { return runs_.size(); }

    // Waits for any run to end; one must be running. Ctrl-C makes it throw.
    Finished wait();

    void cancel(Ticket ticket) { runs_.erase(ticket); }

    // Cancels all other runs first.
    RunResult run_alone(const RunRequest& request);

private:
    void wait_for_news();
    void take_census();
    bool kill_strays(std::span<const ProcessFacts> processes) const;

    std::filesystem::path scratch_;
    std::map<Ticket, ActiveRun> runs_;
    Ticket next_ticket_ = 0;
    Clock::time_point last_census_ = Clock::now();
};

}  // namespace lockstep::detail
