#pragma once

#include "lockstep/src/threads/sanitizer.hpp"
#include "lockstep/src/threads/scheduler.hpp"

#include <algorithm>
#include <ctime>

// The program's own definition of a libc function is the one that every library gets, libstdc++
// included. Outside control, each goes straight on to the next.

// The body follows, and is reached only under control.
// NOLINTBEGIN(bugprone-macro-parentheses)
#define LOCKSTEP_INTERPOSE(name, parameters, arguments)                                  \
    static int controlled_##name parameters;                                             \
    extern "C" [[gnu::visibility("default")]] int lockstep_##name parameters asm(#name); \
    int lockstep_##name parameters {                                                     \
        return ::lockstep::detail::threads::is_controlled()                              \
                   ? controlled_##name arguments                                         \
                   : static_cast<int>(LOCKSTEP_REAL(name) arguments);                    \
    }                                                                                    \
    static int controlled_##name parameters
// NOLINTEND(bugprone-macro-parentheses)

namespace lockstep::detail::threads {

using Deadline = std::optional<Duration>;

// It leaves room to add to it.
inline Duration length_of(const timespec& time) {
    return std::chrono::seconds(std::clamp<std::time_t>(time.tv_sec, 0, 5'000'000'000)) +
           Duration(time.tv_nsec);
}

inline Duration deadline_after(Duration time) { return skipped_time() + time; }

inline Deadline deadline_at(clockid_t clock, const timespec* time) {
    constexpr std::chrono::years for_ever{50};
    if (time == nullptr) return std::nullopt;
    const Duration left = length_of(*time) - length_of(read_clock(clock));
    return left > for_ever ? std::nullopt : Deadline(deadline_after(left));
}

}  // namespace lockstep::detail::threads
