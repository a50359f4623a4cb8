#pragma once

#include "lockstep/src/execute/capture.hpp"
#include "lockstep/src/subject/finding.hpp"
#include "lockstep/src/support/process_table.hpp"

#include <optional>
#include <span>

namespace lockstep::detail {

// A process that may crash, hang or eat memory: a worker, or an outside program. It leads a process
// group, which ends when it does, or with this object.
class Child {
public:
    // Waits a few milliseconds at most, and attends to every child, so none is ever unwatched.
    // Throws Interrupted.
    static void wait_for_news();
    // Whether it is an orphan of a run, and has no run's session. Workers have ours.
    static bool is_stray(const ProcessFacts& process);
    // False if there was none, or if this process does not adopt orphans.
    static bool kill_strays();
    // For a fork: those are its parent's.
    static void forget_all();

    Child(const Child&) = delete;
    Child& operator=(const Child&) = delete;
    virtual ~Child();

protected:
    Child() = default;

    // If it is not our child, its parent sends its status on `notice`, and reaps it once that
    // closes.
    void adopt(pid_t process, Descriptor notice = {});
    pid_t leader() const { return leader_; }

    // Called when there may be news, and every few milliseconds, until it has ended.
    virtual void attend() = 0;

    // Stops it if these processes are over the limits. However busy the machine, it gets no more
    // than `patience`.
    void enforce(const Limits& limits, std::span<const ProcessFacts> processes, Seconds patience);
    void stop(Ending why);

    // Returns the end for the child.
    Descriptor open_channel();
    // Appends what has arrived. Never blocks.
    void read_channel(std::string& received);

    Capture output;
    Capture errors;
    Descriptor channel;  // wakes the wait, like the two streams
    Stopwatch stopwatch;
    std::optional<RunResult> ended;
    std::uint64_t peak_bytes = 0;  // of its leader, once it has ended; 0 if not known

private:
    void advance();
    bool has_exited() const;
    int kill_and_reap() noexcept;

    pid_t leader_ = 0;  // 0 once reaped
    Descriptor exit_notice_;
    bool is_own_ = true;
    Clock::time_point started_ = Clock::now();
    Clock::time_point attended_ = Clock::now();
};

}  // namespace lockstep::detail
