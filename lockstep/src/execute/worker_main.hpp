#pragma once

#include "lockstep/src/execute/worker.hpp"

// The child's side of a Worker.

namespace lockstep::detail {

// Its length, then its bytes. Nothing happens if the other side has gone.
void send_message(int channel, std::string_view bytes);

// Whether the program was built for gcov or llvm-cov.
bool counts_line_coverage();

// Answers requests until the channel closes.
[[noreturn]] void worker_main(const Job& job, const std::function<void()>& prepare,
                              const Limits& limits, const ProcessFacts& parent, int channel,
                              int output);

}  // namespace lockstep::detail
