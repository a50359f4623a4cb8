#pragma once

#include <lockstep/detail/checking.hpp>

#include "lockstep/src/support/posix.hpp"
#include "lockstep/src/support/units.hpp"

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

namespace lockstep::detail {

// For one engine's play of one case.
struct Limits {
    Seconds timeout{2};
    std::uint64_t memory = std::uint64_t{512} << 20;
};

struct Death {
    std::uint64_t item = 0;  // from the beacon
    Failure failure;         // its engine may be Beacon::framework
    bool killed_from_outside = false;
};

// A reply or a death.
struct Outcome {
    std::string reply;
    std::optional<Death> death;
};

// Runs in a worker, which is a fork: it sees whatever existed when the worker started.
// What it throws is thrown again in the supervisor, as a std::runtime_error.
using Job = std::function<std::string(std::string_view request, Beacon& beacon)>;

// The supervisor's side of one child process. The child dies with this object, or with its parent.
class Worker {
public:
    Worker(const Job& job, const Limits& limits);
    Worker(const Worker&) = delete;
    Worker& operator=(const Worker&) = delete;
    ~Worker();

    void send(std::string_view request);
    bool busy() const { return busy_; }

    // What to wait on.
    int channel() const { return channel_.get(); }
    int output() const { return output_.get(); }

    // Never blocks. After a death the worker is of no more use.
    std::optional<Outcome> collect();

private:
    struct Unmap {
        void operator()(Beacon* beacon) const;
    };

    std::optional<Outcome> take_reply();
    std::optional<Outcome> enforce_limits();
    Outcome died(const char* property, const std::string& message) const;
    Outcome exited(int status) const;
    void read_output();
    int stop();

    Limits limits_;
    std::unique_ptr<Beacon, Unmap> beacon_;
    Descriptor channel_;
    Descriptor output_;
    pid_t process_ = 0;
    bool busy_ = false;
    std::string received_;
    std::string printed_;
    std::uint64_t memory_at_start_ = 0;
    std::uint64_t ticks_seen_ = 0;
    Seconds stalled_{0};
    Clock::time_point watched_;
};

}  // namespace lockstep::detail
