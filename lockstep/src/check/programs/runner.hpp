#pragma once

#include "lockstep/src/check/programs/program_run.hpp"

#include <cstdint>
#include <filesystem>
#include <memory>

namespace lockstep::detail {

// Runs other people's programs, any number at once, from one thread. Whatever they do, each run
// ends within its limits and leaves no process behind. It contains accidents; it is no sandbox.
class Runner {
public:
    Runner();
    Runner(const Runner&) = delete;
    Runner& operator=(const Runner&) = delete;
    ~Runner();

    // A private folder that lasts as long as the runner. It holds each run's working folder.
    const std::filesystem::path& scratch() const { return scratch_; }

    // A path that leads into a run's working folder, made relative to it. Others stay as they are.
    std::string within_run_folder(const std::string& path) const;

    std::unique_ptr<ProgramRun> start(const RunRequest& request);
    RunResult run(const RunRequest& request) { return start(request)->wait(); }

private:
    std::filesystem::path scratch_;
    std::uint64_t started_ = 0;
    Clock::time_point swept_ = Clock::now();
};

}  // namespace lockstep::detail
