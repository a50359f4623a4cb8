#pragma once

#include <sys/types.h>

#include <chrono>
#include <cstdint>
#include <vector>

// What /proc says about the processes that a run has started.

namespace lockstep::detail {

struct ProcessFacts {
    pid_t id = 0;
    pid_t parent = 0;
    pid_t session = 0;
    std::uint64_t resident_bytes = 0;
    std::chrono::duration<double> computed{};  // with the children that it has waited for
};

std::vector<ProcessFacts> all_processes();

// The longest that one of its threads has been ready to run, but without a CPU.
std::chrono::duration<double> time_without_cpu(pid_t process);

}  // namespace lockstep::detail
