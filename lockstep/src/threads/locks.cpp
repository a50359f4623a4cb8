// Mutexes, condition variables, semaphores, barriers, and things that are done once.

#include "lockstep/src/threads/interposing.hpp"

#include <semaphore.h>

#include <cerrno>

namespace lockstep::detail::threads {
namespace {

// `attempt` never blocks, and gives EBUSY if it would have to. `block` is for a holder that is not
// under control.
template <class Attempt, class Block>
int acquire(const Wait& what, const Attempt& attempt, const Block& block) {
    step("a lock");
    while (is_controlled()) {
        const int error = attempt();
        if (error == 0) note_holding(what.address, what.noun);
        if (error != EBUSY) return error;
        if (!is_held(what.address) && !what.deadline) break;
        if (!wait(what)) return ETIMEDOUT;
    }
    return block();
}

template <class Attempt>
int try_acquire(const void* address, const char* noun, const Attempt& attempt) {
    step("a try_lock", address);
    const int error = attempt();
    if (is_controlled()) error == 0 ? note_holding(address, noun) : note_read(address, nullptr);
    return error;
}

// Only another thread's try could notice the moment before it, so it is a step too.
template <class Release>
int release(const void* address, const Release& real) {
    step("an unlock");
    const int error = real();
    if (!is_controlled()) return error;
    note_released(address);
    note_change();
    wake(address);
    return error;
}

int lock(pthread_mutex_t* mutex, Deadline deadline = {}) {
    if ((mutex->__data.__kind & 3) == PTHREAD_MUTEX_ERRORCHECK &&
        mutex->__data.__owner == this_thread->task)
        return EDEADLK;
    return acquire(
        {mutex, "mutex", deadline}, [=] { return LOCKSTEP_REAL(pthread_mutex_trylock)(mutex); },
        [=] { return LOCKSTEP_REAL(pthread_mutex_lock)(mutex); });
}

int lock(pthread_rwlock_t* mutex, bool writes, Deadline deadline = {}) {
    return acquire(
        {mutex, "shared mutex", deadline},
        [=] {
            return writes ? LOCKSTEP_REAL(pthread_rwlock_trywrlock)(mutex)
                          : LOCKSTEP_REAL(pthread_rwlock_tryrdlock)(mutex);
        },
        [=] {
            return writes ? LOCKSTEP_REAL(pthread_rwlock_wrlock)(mutex)
                          : LOCKSTEP_REAL(pthread_rwlock_rdlock)(mutex);
        });
}

int wait_on(pthread_cond_t* condition, pthread_mutex_t* mutex, Deadline deadline) {
    if (const int error = pthread_mutex_unlock(mutex)) return error;
    const bool is_woken =
        !is_controlled() || wait({condition, "condition variable", deadline, true});
    pthread_mutex_lock(mutex);
    return is_woken ? 0 : ETIMEDOUT;
}

// glibc keeps it in the second bit of this member.
clockid_t clock_of(const pthread_cond_t* condition) {
    return (condition->__data.__wrefs & 2) != 0 ? CLOCK_MONOTONIC : CLOCK_REALTIME;
}

void notify(const void* address, int most) {
    step("a notification");
    if (!is_controlled()) return;
    note_change();
    wake(address, most);
}

int take(sem_t* semaphore, Deadline deadline) {
    step("a wait");
    while (is_controlled()) {
        if (LOCKSTEP_REAL(sem_trywait)(semaphore) == 0) return note_change(), 0;
        if (!wait({semaphore, "semaphore", deadline})) return errno = ETIMEDOUT, -1;
    }
    return LOCKSTEP_REAL(sem_wait)(semaphore);
}

// While one thread does something that is done once, the others wait.
void enter_once(const void* flag, const char* noun) {
    while (is_controlled() && is_held(flag)) wait({flag, noun});
    if (is_controlled()) note_holding(flag, noun);
}

void leave_once(const void* flag) {
    if (!is_controlled()) return;
    note_released(flag);
    wake(flag);
}

}  // namespace
}  // namespace lockstep::detail::threads

using namespace lockstep::detail::threads;

LOCKSTEP_INTERPOSE(pthread_mutex_lock, (pthread_mutex_t * it), (it)) { return lock(it); }
LOCKSTEP_INTERPOSE(pthread_mutex_timedlock, (pthread_mutex_t * it, const timespec* time),
                   (it, time)) {
    return lock(it, deadline_at(CLOCK_REALTIME, time));
}
LOCKSTEP_INTERPOSE(pthread_mutex_clocklock,
                   (pthread_mutex_t * it, clockid_t clock, const timespec* time),
                   (it, clock, time)) {
    return lock(it, deadline_at(clock, time));
}
LOCKSTEP_INTERPOSE(pthread_mutex_trylock, (pthread_mutex_t * it), (it)) {
    return try_acquire(it, "mutex", [=] { return LOCKSTEP_REAL(pthread_mutex_trylock)(it); });
}
LOCKSTEP_INTERPOSE(pthread_mutex_unlock, (pthread_mutex_t * it), (it)) {
    return release(it, [=] { return LOCKSTEP_REAL(pthread_mutex_unlock)(it); });
}

#define SHARED_MUTEX(way, writes)                                                                \
    LOCKSTEP_INTERPOSE(pthread_rwlock_##way, (pthread_rwlock_t * it), (it)) {                    \
        return lock(it, writes);                                                                 \
    }                                                                                            \
    LOCKSTEP_INTERPOSE(pthread_rwlock_timed##way, (pthread_rwlock_t * it, const timespec* time), \
                       (it, time)) {                                                             \
        return lock(it, writes, deadline_at(CLOCK_REALTIME, time));                              \
    }                                                                                            \
    LOCKSTEP_INTERPOSE(pthread_rwlock_clock##way,                                                \
                       (pthread_rwlock_t * it, clockid_t clock, const timespec* time),           \
                       (it, clock, time)) {                                                      \
        return lock(it, writes, deadline_at(clock, time));                                       \
    }                                                                                            \
    LOCKSTEP_INTERPOSE(pthread_rwlock_try##way, (pthread_rwlock_t * it), (it)) {                 \
        return try_acquire(it, "shared mutex",                                                   \
                           [=] { return LOCKSTEP_REAL(pthread_rwlock_try##way)(it); });          \
    }
SHARED_MUTEX(rdlock, false)
SHARED_MUTEX(wrlock, true)
LOCKSTEP_INTERPOSE(pthread_rwlock_unlock, (pthread_rwlock_t * it), (it)) {
    return release(it, [=] { return LOCKSTEP_REAL(pthread_rwlock_unlock)(it); });
}

LOCKSTEP_INTERPOSE(pthread_spin_lock, (pthread_spinlock_t * it), (it)) {
    return acquire(
        {const_cast<int*>(it), "spin lock"},
        [=] { return LOCKSTEP_REAL(pthread_spin_trylock)(it); },
        [=] { return LOCKSTEP_REAL(pthread_spin_lock)(it); });
}
LOCKSTEP_INTERPOSE(pthread_spin_trylock, (pthread_spinlock_t * it), (it)) {
    return try_acquire(const_cast<int*>(it), "spin lock",
                       [=] { return LOCKSTEP_REAL(pthread_spin_trylock)(it); });
}
LOCKSTEP_INTERPOSE(pthread_spin_unlock, (pthread_spinlock_t * it), (it)) {
    return release(const_cast<int*>(it), [=] { return LOCKSTEP_REAL(pthread_spin_unlock)(it); });
}

LOCKSTEP_INTERPOSE(pthread_cond_wait, (pthread_cond_t * it, pthread_mutex_t* mutex), (it, mutex)) {
    return wait_on(it, mutex, {});
}
LOCKSTEP_INTERPOSE(pthread_cond_timedwait,
                   (pthread_cond_t * it, pthread_mutex_t* mutex, const timespec* time),
                   (it, mutex, time)) {
    return wait_on(it, mutex, deadline_at(clock_of(it), time));
}
LOCKSTEP_INTERPOSE(pthread_cond_clockwait,
                   (pthread_cond_t * it, pthread_mutex_t* mutex, clockid_t clock,
                    const timespec* time),
                   (it, mutex, clock, time)) {
    return wait_on(it, mutex, deadline_at(clock, time));
}
// A thread that is not under control may be waiting too.
LOCKSTEP_INTERPOSE(pthread_cond_signal, (pthread_cond_t * it), (it)) {
    return notify(it, 1), LOCKSTEP_REAL(pthread_cond_signal)(it);
}
LOCKSTEP_INTERPOSE(pthread_cond_broadcast, (pthread_cond_t * it), (it)) {
    return notify(it, INT32_MAX), LOCKSTEP_REAL(pthread_cond_broadcast)(it);
}

LOCKSTEP_INTERPOSE(sem_wait, (sem_t * it), (it)) { return take(it, {}); }
LOCKSTEP_INTERPOSE(sem_timedwait, (sem_t * it, const timespec* time), (it, time)) {
    return take(it, deadline_at(CLOCK_REALTIME, time));
}
LOCKSTEP_INTERPOSE(sem_clockwait, (sem_t * it, clockid_t clock, const timespec* time),
                   (it, clock, time)) {
    return take(it, deadline_at(clock, time));
}
LOCKSTEP_INTERPOSE(sem_trywait, (sem_t * it), (it)) {
    step("a try", it);
    if (LOCKSTEP_REAL(sem_trywait)(it) == 0) return note_change(), 0;
    if (is_controlled()) note_read(it, nullptr);
    return errno = EAGAIN, -1;
}
LOCKSTEP_INTERPOSE(sem_post, (sem_t * it), (it)) {
    return notify(it, INT32_MAX), LOCKSTEP_REAL(sem_post)(it);
}

// glibc's first word counts those that have come, and its third is how many have to.
LOCKSTEP_INTERPOSE(pthread_barrier_wait, (pthread_barrier_t * it), (it)) {
    step("a barrier");
    auto* const words = reinterpret_cast<volatile unsigned*>(it);
    __tsan_release(it);
    note_change();
    const bool is_last = words[0] + 1 == words[2];
    words[0] = is_last ? 0 : words[0] + 1;
    is_last ? void(wake(it)) : void(wait({it, "barrier"}));
    __tsan_acquire(it);
    return is_last ? PTHREAD_BARRIER_SERIAL_THREAD : 0;
}

LOCKSTEP_INTERPOSE(pthread_once, (pthread_once_t * it, void (*function)()), (it, function)) {
    step("call_once");
    enter_once(it, "once_flag");
    __tsan_acquire(it);  // after one that threw
    try {
        LOCKSTEP_REAL(pthread_once)(it, function);
    } catch (...) {
        *it = PTHREAD_ONCE_INIT;  // the sanitizer would leave it as running
        __tsan_release(it);
        leave_once(it);
        throw;
    }
    leave_once(it);
    return 0;
}

// NOLINTBEGIN(bugprone-reserved-identifier,readability-identifier-naming)
extern "C" {
int __real___cxa_guard_acquire(void* guard);
void __real___cxa_guard_release(void* guard);
void __real___cxa_guard_abort(void* guard);

int __wrap___cxa_guard_acquire(void* guard) {
    enter_once(guard, "static");
    const int is_first = __real___cxa_guard_acquire(guard);
    if (is_first == 0) leave_once(guard);
    if (is_first != 0 && is_controlled()) ++this_thread->life.initialisers;
    return is_first;
}

void __wrap___cxa_guard_release(void* guard) {
    __real___cxa_guard_release(guard);
    if (is_controlled()) --this_thread->life.initialisers;
    leave_once(guard);
}

void __wrap___cxa_guard_abort(void* guard) {
    __real___cxa_guard_abort(guard);
    if (is_controlled()) --this_thread->life.initialisers;
    leave_once(guard);
}
}
// NOLINTEND(bugprone-reserved-identifier,readability-identifier-naming)
