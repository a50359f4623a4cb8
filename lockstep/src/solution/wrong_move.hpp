#pragma once

#include "lockstep/src/execute/executor.hpp"

#include <cstddef>
#include <optional>

namespace lockstep::detail {

// The program's answer is wrong after this move, and not before it.
struct WrongMove {
    std::size_t number = 0;  // from 1
    bool is_first = false;   // answers can part and meet again, so only every prefix can tell
};

// Runs the prefixes of a wrongly answered input in order, and bisects what `time` leaves untried.
// Nothing if the game has no moves.
std::optional<WrongMove> find_wrong_move(const Executor& executor, const TestCase& input,
                                         Seconds time);

}  // namespace lockstep::detail
