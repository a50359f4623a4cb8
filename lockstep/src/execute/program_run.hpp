#pragma once

#include "lockstep/src/execute/capture.hpp"
#include "lockstep/src/execute/launch.hpp"
#include "lockstep/src/support/process_table.hpp"
#include "lockstep/src/support/units.hpp"

#include <poll.h>

#include <array>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace lockstep::detail {

struct RunLimits {
    // Time spent waiting for a CPU is not counted, so that a busy machine accuses nobody.
    Seconds time{2};
    std::uint64_t memory = std::uint64_t{1} << 30;  // resident, over all the run's processes
    std::uint64_t output = std::uint64_t{16} << 20;
};

struct RunRequest {
    Invocation invocation;
    RunLimits limits{};
    std::string input{};       // a regular file, so the program may ignore, map or reopen it
    std::string input_name{};  // if set, the working folder has the input under this name too
    std::vector<std::filesystem::path> links{};  // appear in the working folder by their names
    std::filesystem::path script{};              // is copied into the working folder
    std::filesystem::path folder{};              // works there instead of in an empty folder
};

enum class Ending : std::uint8_t { exited, signalled, out_of_time, out_of_memory, flooded };

struct RunResult {
    Ending ending = Ending::exited;
    int code = 0;  // the exit status or the signal
    std::string output;
    std::string errors;
    Seconds elapsed{};
    std::string file_written;  // one that it left in its folder, if it printed nothing

    bool succeeded() const { return ending == Ending::exited && code == 0; }
};

// One execution of a program, in a folder and a session of its own. Both go with it.
class ActiveRun {
public:
    // `place` is a path that does not exist yet.
    ActiveRun(const RunRequest& request, std::filesystem::path place);
    ActiveRun(const ActiveRun&) = delete;
    ActiveRun& operator=(const ActiveRun&) = delete;
    ~ActiveRun();

    pid_t session() const { return leader_; }
    Seconds age() const { return Clock::now() - started_; }

    // What to poll for news of it. Old kernels cannot signal an exit that way.
    std::array<pollfd, 3> descriptors() const;
    bool signals_exit() const { return exit_notice_.get() >= 0; }

    // Reads what has arrived. Gives the result once the run is over.
    std::optional<RunResult> advance();

    void enforce_limits(std::span<const ProcessFacts> processes);

private:
    void start(const RunRequest& request);
    bool has_exited() const;
    int kill_and_reap() noexcept;
    std::string file_written() const;

    std::filesystem::path folder_;
    std::filesystem::path input_file_;
    RunLimits limits_;
    pid_t leader_ = 0;  // 0 once reaped
    Descriptor exit_notice_;
    Capture output_;
    Capture errors_;
    Clock::time_point started_;
    std::optional<Ending> stopped_for_;
    std::vector<std::filesystem::path> supplied_files_;
};

}  // namespace lockstep::detail
