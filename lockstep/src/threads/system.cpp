// Starting and joining threads, sleeping, the clocks, and futexes.

#include <lockstep/detail/feedback.hpp>

#include "lockstep/src/threads/interposing.hpp"

#include <linux/futex.h>
#include <sched.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <array>
#include <bit>
#include <cerrno>
#include <cstdarg>

namespace lockstep::detail::threads {
namespace {

int sleep_until(Deadline deadline) {
    wait({nullptr, "", deadline.value_or(Duration::max() / 4)});
    return 0;
}

bool counts_time(clockid_t clock) {
    return clock == CLOCK_REALTIME || clock == CLOCK_REALTIME_COARSE || clock == CLOCK_MONOTONIC ||
           clock == CLOCK_MONOTONIC_COARSE;
}

// It is beneath atomic's wait and notify, latches, barriers, semaphores and futures. Nothing if the
// kernel is to have the call.
std::optional<long> futex(const int* word, int flagged, int value, const timespec* time) {
    const int operation = flagged & FUTEX_CMD_MASK;
    if (operation == FUTEX_WAKE || operation == FUTEX_WAKE_BITSET) {
        step("a notification");
        note_change();
        const int woken = is_controlled() ? wake(word, value) : 0;
        return woken > 0 ? std::optional(woken) : std::nullopt;
    }
    if (operation != FUTEX_WAIT && operation != FUTEX_WAIT_BITSET) return std::nullopt;
    step("a wait");
    if (!is_controlled()) return std::nullopt;
    if (*word != value) return errno = EAGAIN, -1;
    const Deadline deadline =
        operation == FUTEX_WAIT && time != nullptr
            ? deadline_after(length_of(*time))
            : deadline_at((flagged & FUTEX_CLOCK_REALTIME) != 0 ? CLOCK_REALTIME : CLOCK_MONOTONIC,
                          time);
    return wait({word, "atomic", deadline}) ? 0 : (errno = ETIMEDOUT, -1);
}

}  // namespace
}  // namespace lockstep::detail::threads

using namespace lockstep::detail::threads;

extern "C" {
[[gnu::visibility("default")]] int lockstep_create(pthread_t* handle,
                                                   const pthread_attr_t* attributes,
                                                   void* (*function)(void*),
                                                   void* argument) asm("pthread_create");
[[gnu::visibility("default")]] long lockstep_syscall(long number, ...) asm("syscall");
}

int lockstep_create(pthread_t* handle, const pthread_attr_t* attributes, void* (*function)(void*),
                    void* argument) {
    if (!controls_new_threads())
        return LOCKSTEP_REAL(pthread_create)(handle, attributes, function, argument);
    int error = 0;
    {
        const Inside ours;
        if (Thread* const thread = start_thread(handle, attributes, function, argument, error))
            admit(*thread);
    }
    step("its next step");
    return error;
}

long lockstep_syscall(long number, ...) {  // NOLINT(modernize-avoid-variadic-functions)
    std::array<long, 6> it{};
    va_list list;
    va_start(list, number);
    for (long& argument : it) argument = va_arg(list, long);
    va_end(list);
    if (number == SYS_futex && is_controlled()) {
        const auto* const word = std::bit_cast<const int*>(it[0]);
        const auto* const time = std::bit_cast<const timespec*>(it[3]);
        if (const auto result = futex(word, static_cast<int>(it[1]), static_cast<int>(it[2]), time))
            return *result;
    }
    return LOCKSTEP_REAL(syscall)(number, it[0], it[1], it[2], it[3], it[4], it[5]);
}

LOCKSTEP_INTERPOSE(pthread_join, (pthread_t handle, void** result), (handle, result)) {
    const Thread* const thread = thread_with(handle);
    while (thread != nullptr && is_controlled() && !thread->life.is_done) wait({thread, ""});
    return LOCKSTEP_REAL(pthread_join)(handle, result);
}

LOCKSTEP_INTERPOSE(sched_yield, (), ()) { return give_way(), 0; }

LOCKSTEP_INTERPOSE(nanosleep, (const timespec* time, timespec* left), (time, left)) {
    static_cast<void>(left);  // it is never interrupted
    return sleep_until(deadline_after(length_of(*time)));
}
LOCKSTEP_INTERPOSE(clock_nanosleep,
                   (clockid_t clock, int flags, const timespec* time, timespec* left),
                   (clock, flags, time, left)) {
    return flags == TIMER_ABSTIME ? sleep_until(deadline_at(clock, time)) : nanosleep(time, left);
}
LOCKSTEP_INTERPOSE(usleep, (useconds_t time), (time)) {
    return sleep_until(deadline_after(std::chrono::microseconds(time)));
}
LOCKSTEP_INTERPOSE(sleep, (unsigned time), (time)) {
    return sleep_until(deadline_after(std::chrono::seconds(time)));
}

LOCKSTEP_INTERPOSE(clock_gettime, (clockid_t clock, timespec* time), (clock, time)) {
    if (!lockstep::detail::gate.open || !counts_time(clock))
        return LOCKSTEP_REAL(clock_gettime)(clock, time);
    *time = read_clock(clock);
    return 0;
}
