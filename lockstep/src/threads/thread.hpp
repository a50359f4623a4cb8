#pragma once

#include <pthread.h>

#include <chrono>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace lockstep::detail::threads {

using Duration = std::chrono::nanoseconds;

// What a thread cannot go on without.
struct Wait {
    const void* address;
    const char* noun;                    // "mutex"
    std::optional<Duration> deadline{};  // in the time that has been skipped
    bool may_wake_spuriously = false;
};

// What is kept of a thread's atomics, so that its fences can be told to the sanitizer.
struct Fences {
    const void* latest_release = nullptr;
    std::vector<const volatile void*> unacquired;
};

// A real thread, which runs only while it has the turn.
struct Thread {
    // From here to `turn`, it starts anew with each function.
    struct Life {
        std::uint32_t number = 0;  // 0 is the body's
        std::optional<Wait> wait{};
        std::uint64_t waits_since = 0;  // a step
        bool is_done = false;
        bool has_timed_out = false;
        std::uint64_t priority = 0;
        // Its latest reads, since it or anyone changed something.
        std::vector<std::pair<const void*, const volatile void*>> reads{};
        std::uint64_t stale_at = UINT64_MAX;  // the count of changes when it last spun
        std::uint64_t quiet_steps = 0;        // for which it may spin on without a draw
        int initialisers = 0;                 // of statics, that it is inside
        std::string place{};                  // where it waits, if the case is being shown
        std::string latest_row{};             // of the timeline
        Fences fences{};
    } life;

    int turn = 0;  // a futex
    pthread_t handle{};
    pid_t task = 0;
    bool is_inside = false;  // Lockstep's own code
    bool is_free = false;    // its case is over, and it runs as any thread does
    bool is_pooled = false;
    bool keeps_state = false;  // of its own, so that it cannot be used again
    std::function<void()> function{};
    void* (*start)(void*) = nullptr;  // unless it is pooled
    void* argument = nullptr;

    // The sanitizer sees neither, so a switch orders nothing.
    void give_turn();
    // False if that time has passed first.
    bool take_turn(std::optional<Duration> patience = std::nullopt);
    // Whether it is asleep in the kernel.
    bool is_blocked() const;
};

extern constinit thread_local Thread* this_thread;

// A scope of Lockstep's own. Its calls are no steps, and the sanitizer does not judge them.
class Inside {
public:
    Inside();
    Inside(const Inside&) = delete;
    Inside& operator=(const Inside&) = delete;
    ~Inside();

private:
    Thread* thread_ = this_thread;
    bool was_inside_ = false;
    bool was_open_;
};

// The case's thread at that place, for a function, which waits for its first turn. Starting one
// costs more than a schedule does, so it is an earlier one if that has left nothing in thread-local
// storage.
Thread& pooled_thread(std::size_t place);
// Once its function has ended.
void return_to_pool(Thread& thread);

// For pthread_create. Null, with the error in `error`, if it fails.
Thread* start_thread(pthread_t* handle, const pthread_attr_t* attributes, void* (*function)(void*),
                     void* argument, int& error);

}  // namespace lockstep::detail::threads
