#pragma once

#include "lockstep/src/execute/child.hpp"
#include "lockstep/src/execute/launch.hpp"

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace lockstep::detail {

struct RunRequest {
    Invocation invocation;
    Limits limits{};  // the memory is of all the run's processes
    std::uint64_t most_output = std::uint64_t{16} << 20;
    std::string input{};        // a regular file, so the program may ignore, map or reopen it
    std::string input_name{};   // if set, the working folder has the input under this name too
    std::vector<Path> links{};  // appear in the working folder by their names
    Path script{};              // is copied into the working folder
    Path folder{};              // works there instead of in an empty folder
};

// One execution of a program, in a folder and a session of its own. Both go with it.
class ProgramRun : public Child {
public:
    // `place` is a path that does not exist yet.
    ProgramRun(const RunRequest& request, Path place);
    ~ProgramRun() override;

    // Never blocks.
    std::optional<RunResult> result() const;
    RunResult wait() const;

private:
    void start(const RunRequest& request);
    void attend() override;
    std::string file_written() const;

    Path folder_;
    Path input_file_;
    Limits limits_;
    std::uint64_t most_output_;
    std::vector<Path> supplied_files_;
    Clock::time_point sampled_ = Clock::now();
};

}  // namespace lockstep::detail
