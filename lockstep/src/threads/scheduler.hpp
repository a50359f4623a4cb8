#pragma once

#include "lockstep/src/threads/thread.hpp"

// One thread has the turn. At each step it may pass to another, and which is a draw.
namespace lockstep::detail::threads {

// Whether this thread is under control, and is running the user's code. The rest is only for then.
inline bool is_controlled() {
    return this_thread != nullptr && !this_thread->is_inside && !this_thread->is_free;
}

// Comes before whatever another thread could notice. `code` is the caller's.
void step(const char* verb, const volatile void* address = nullptr, const void* code = nullptr);
// And one of these after it, so that a spin can be told from work.
void note_read(const volatile void* address, const void* code);
void note_change();
// A step that asks for another thread to run.
void give_way();

// False if it has timed out. It also returns if the thread is set free.
bool wait(const Wait& what);
// Which of several is a draw. Gives how many it woke.
int wake(const void* address, int most = INT32_MAX);

// For a report of a deadlock.
void note_holding(const void* address, const char* noun);
void note_released(const void* address);
bool is_held(const void* address);

// How far the clocks have been put forward, in place of waiting.
Duration skipped_time();
// Each reading takes a little, so that a loop which watches the clock ends.
timespec read_clock(clockid_t clock);

// Called on the body's thread. It stays under control until the case ends.
void take_control();
// Whether a thread that the body starts here is to be controlled.
bool controls_new_threads();
void admit(Thread& thread);
// One more of the pool, which has been admitted.
Thread& next_pooled_thread();
// Until every pooled thread has ended.
void wait_for_functions();
Thread* thread_with(pthread_t handle);
// On that thread.
void begin_thread();
void end_thread();

// A count of events, for the order of calls.
std::uint64_t next_moment();

// Forgets the case's fences.
void clear_fences();

}  // namespace lockstep::detail::threads
