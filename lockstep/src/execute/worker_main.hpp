#pragma once

#include "lockstep/src/execute/worker.hpp"

namespace lockstep::detail {

// Precedes each message, in both directions.
struct MessageHeader {
    std::uint64_t length;
    std::uint64_t is_error;
};

// False if the other side has gone.
bool send_message(int channel, std::string_view bytes, bool is_error = false);

bool has_address_sanitizer();

// The child's side of a Worker: answers requests until the channel closes.
[[noreturn]] void worker_main(const Job& job, const Limits& limits, Beacon& beacon, pid_t parent,
                              int channel, int output);

}  // namespace lockstep::detail
