#include "lockstep/src/threads/scheduler.hpp"

#include <lockstep/detail/feedback.hpp>

#include "lockstep/src/choices/draws.hpp"
#include "lockstep/src/property/case_report.hpp"
#include "lockstep/src/support/text.hpp"
#include "lockstep/src/support/units.hpp"
#include "lockstep/src/threads/sanitizer.hpp"
#include "lockstep/src/threads/schedule.hpp"
#include "lockstep/src/threads/timeline.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

namespace lockstep::detail::threads {
namespace {

constexpr std::ptrdiff_t reads_of_a_spin = 4;
constexpr std::uint64_t longest_turn = 256;
// A spin may be a bounded one, with other code after it.
constexpr std::uint64_t long_spin = 20'000;
constexpr std::uint64_t short_spin = 500;
constexpr std::uint64_t most_draws = 10'000;
constexpr std::uint64_t most_idle_steps = 100'000;
constexpr std::uint64_t most_steps = 1'000'000;
constexpr std::uint64_t longest_sleep = 2000;  // while others work
constexpr int most_spurious_wakes = 2;

std::vector<Thread*> choosable;

bool is_ready(const Thread* it) { return !it->life.is_done && !it->life.wait; }
bool is_stale(const Thread* it) { return it->life.stale_at == schedule.changes; }
bool has_deadline(const Thread* it) { return it->life.wait && it->life.wait->deadline; }

void show(const Thread& thread, const std::string& text) {
    if (schedule.is_shown) add_to_timeline(thread.life.number, text);
}

// The threads are stuck in the user's frames, and stay there. Only the body's can leave the case.
[[noreturn]] void abandon() {
    if (this_thread != &body) {
        schedule.is_abandoned = true;
        body.give_turn();
        while (true) this_thread->take_turn();
    }
    AnnotateIgnoreReadsEnd("", 0);
    CaseReport::current->at_end = nullptr;
    this_thread = nullptr;
    leave_case();
}

[[noreturn]] void fail(const char* cause, const std::string& message) {
    // After an assertion, it is most likely what that left undone.
    if (!has_failure())
        report_failure(checks::assertion, cause, message + ":\n" + state_of_threads());
    abandon();
}

// Threads that are not pooled watch the one that has the turn.
void await_turn(Thread& me) {
    constexpr Duration patience = std::chrono::milliseconds(100);
    constexpr int most_looks = 6;
    std::uint64_t seen = 0;
    for (int looks = 0; !me.take_turn(me.is_pooled ? std::nullopt : std::optional(patience));) {
        const bool stands = std::exchange(seen, schedule.steps) == schedule.steps;
        looks = stands && !schedule.is_abandoned && !schedule.running->is_inside &&
                        schedule.running->is_blocked()
                    ? looks + 1
                    : 0;
        if (looks < most_looks || (&me != &body && schedule.running != &body)) continue;
        report_failure(checks::assertion, "uncontrolled call",
                       fmt::format("cannot be checked: {} is blocked in a call that Lockstep does "
                                   "not control, such as a read, and no other can "
                                   "run meanwhile. Put a test double in its place\n",
                                   thread_name(schedule.running->life.number)));
        if (&me != &body) std::_Exit(EXIT_FAILURE);
        abandon();
    }
    if (schedule.is_abandoned && !me.is_free) abandon();
}

// Null if none has a deadline.
Thread* soonest_to_wake() {
    Thread* soonest = nullptr;
    for (Thread* const it : schedule.threads) {
        if (has_deadline(it) &&
            (soonest == nullptr || it->life.wait->deadline < soonest->life.wait->deadline))
            soonest = it;
    }
    return soonest;
}

// For when every thread waits or spins.
Thread* last_resort(Thread& me) {
    Thread* const soonest = soonest_to_wake();
    Thread* spinner = nullptr;
    for (std::size_t i = 1; i <= schedule.threads.size(); ++i) {
        Thread* const it = schedule.threads[(me.life.number + i) % schedule.threads.size()];
        if (is_ready(it) && spinner == nullptr) spinner = it;
    }
    const bool has_spun =
        schedule.steps - schedule.last_change > short_spin * schedule.threads.size();
    if (spinner != nullptr &&
        (soonest == nullptr || !has_spun || schedule.steps - schedule.turn_began < short_spin)) {
        spinner->life.quiet_steps = short_spin;
        return spinner;
    }
    if (soonest == nullptr && schedule.ends_at != UINT64_MAX) return &body;
    if (soonest == nullptr) fail("deadlock", "deadlocks");
    return soonest;
}

// The first option is the simplest. Those before `free` are no preemption.
std::size_t draw_option(Thread& me, std::size_t free, std::size_t ready) {
    if (choosable.size() == 1) return 0;
    // Fair, so that code which backs off gets through.
    if (++schedule.draws > most_draws)
        return schedule.beyond_draws.one_in(16) ? schedule.beyond_draws.below(ready) : 0;
    static std::vector<std::uint32_t> numbers;
    numbers.clear();
    for (const Thread* const it : choosable) numbers.push_back(it->life.number);
    return draw_switch(numbers, free, schedule.threads.size(),
                       schedule.strategy.choose(me, choosable, ready));
}

// Its wait ends without what it waited for.
void interrupt_wait(Thread& thread) {
    const Wait what = *std::exchange(thread.life.wait, std::nullopt);
    constexpr std::array<std::uint32_t, 2> endings = {0, 1};
    const bool may_be_either = what.deadline && what.may_wake_spuriously &&
                               schedule.spurious_wakes < most_spurious_wakes &&
                               schedule.draws < most_draws;
    const bool times_out = thread.life.has_timed_out =
        may_be_either ? draw_switch(endings, 2, 2, schedule.strategy.toss()) == 0
                      : what.deadline.has_value();
    if (times_out) schedule.skipped = std::max(schedule.skipped, *what.deadline);
    if (!times_out) ++schedule.spurious_wakes;
    if (what.address != nullptr && what.address != &body)
        show(thread, times_out ? "times out" : "wakes spuriously");
}

void count_step() {
    if (schedule.threads.size() == 1) return;  // the body may work on for as long as it likes
    const bool is_idle = ++schedule.steps - schedule.last_change > most_idle_steps;
    if (schedule.steps > schedule.ends_at && this_thread != &body)
        return switch_to(body, "is left");
    if (!is_idle && schedule.steps <= most_steps) return;
    if (schedule.is_shown) this_thread->life.place = place_in_users_code();
    fail("livelock", is_idle ? "livelocks, as no thread has changed anything for " +
                                   counted(most_idle_steps, "step")
                             : "livelocks, as its threads have not ended within " +
                                   counted(most_steps, "step"));
}

void take_step(const char* verb, bool spins) {
    Thread& me = *this_thread;
    count_step();
    // A static is made only once in a process, so the schedule must not depend on it.
    if (me.is_free || (me.life.initialisers > 0 && !spins)) return;
    if (spins && me.life.quiet_steps > 0) return void(--me.life.quiet_steps);
    if (spins) me.life.stale_at = schedule.changes;
    const bool is_long = (schedule.steps - schedule.turn_began) % longest_turn == 0;
    Thread& next = *choose_next(me, spins || is_long);
    if (&next != &me) switch_to(next, spins ? "spins" : std::string("stops before ") + verb);
}

}  // namespace

Schedule schedule;
Thread body;

Thread* choose_next(Thread& me, bool gives_way) {
    const std::size_t count = schedule.threads.size();
    choosable.clear();
    const bool goes_on = is_ready(&me) && !gives_way;
    if (goes_on) choosable.push_back(&me);
    if (Thread* const it = gives_way ? soonest_to_wake() : nullptr;
        it != nullptr && schedule.steps - it->life.waits_since > longest_sleep)
        choosable.push_back(it);
    for (std::size_t i = 0; i < count; ++i) {
        Thread* const it = schedule.threads[gives_way ? (me.life.number + i) % count : i];
        if (it != &me && is_ready(it) && !is_stale(it)) choosable.push_back(it);
    }
    const bool is_alone = choosable.empty();
    if (is_alone) choosable.push_back(last_resort(me));
    const std::size_t ready = choosable.size();
    for (Thread* const it : schedule.threads) {
        const bool is_spurious = it->life.wait && it->life.wait->may_wake_spuriously &&
                                 schedule.spurious_wakes < most_spurious_wakes;
        if (it != choosable[0] && (has_deadline(it) || is_spurious)) choosable.push_back(it);
    }
    // Not so often that it would look like a livelock.
    const bool may_spin_on =
        schedule.steps - schedule.last_change < long_spin && schedule.steps < most_steps / 4;
    if (gives_way && !is_alone && may_spin_on) choosable.push_back(&me);
    Thread* const next = choosable[draw_option(me, is_ready(&me) ? 1 : ready, ready)];
    if (next == &me && gives_way && !is_alone) me.life.quiet_steps = long_spin;
    return next;
}

void switch_to(Thread& next, std::string_view doing) {
    Thread& me = *this_thread;
    if (schedule.is_shown && &next != &me && !me.life.wait) {
        if (!me.life.is_done) me.life.place = place_in_users_code();
        const std::string row =
            me.life.is_done ? "ends" : fmt::format("{} at {}", doing, me.life.place);
        if (std::exchange(me.life.latest_row, row) != row || doing != "spins") show(me, row);
    }
    if (next.life.wait) interrupt_wait(next);
    if (&next == &me) return;
    next.life.reads.clear();
    schedule.turn_began = schedule.steps;
    schedule.running = &next;
    if (me.life.is_done) return;
    next.give_turn();
    await_turn(me);
}

void step(const char* verb, const volatile void* address, const void* code) {
    if (!gate.open) return;
    const Inside ours;
    take_step(verb, std::ranges::count(this_thread->life.reads, std::pair(code, address)) >=
                        reads_of_a_spin);
}

void give_way() {
    const Inside ours;
    take_step("", true);
}

void note_read(const volatile void* address, const void* code) {
    constexpr std::size_t most_reads = 64;
    const Inside ours;
    auto& reads = this_thread->life.reads;
    if (reads.size() == most_reads) {
        // A scan is work.
        if (std::ranges::count(reads, std::pair(code, address)) == 0)
            schedule.last_change = schedule.steps;
        reads.erase(reads.begin());
    }
    reads.emplace_back(code, address);
}

void note_change() {
    if (!is_controlled()) return;
    ++schedule.changes;
    schedule.last_change = schedule.steps;
    this_thread->life.reads.clear();
    this_thread->life.quiet_steps = 0;
}

bool wait(const Wait& what) {
    const Inside ours;
    Thread& me = *this_thread;
    count_step();
    if (me.is_free) return true;
    me.life.wait = what;
    me.life.waits_since = schedule.steps;
    me.life.has_timed_out = false;
    me.life.stale_at = UINT64_MAX;
    if (schedule.is_shown && what.address != &body) {
        me.life.place = place_in_users_code();
        show(me, (what.address == nullptr ? "sleeps at " : "waits at ") + me.life.place);
    }
    switch_to(*choose_next(me, false), "");
    return !me.life.has_timed_out;
}

int wake(const void* address, int most) {
    const Inside ours;
    choosable.clear();
    for (Thread* const it : schedule.threads) {
        if (it->life.wait && it->life.wait->address == address) choosable.push_back(it);
    }
    if (most == 1 && choosable.size() > 1)
        choosable = {choosable[draw_option(*choosable[0], choosable.size(), choosable.size())]};
    choosable.resize(std::min(choosable.size(), static_cast<std::size_t>(most)));
    for (Thread* const it : choosable) it->life.wait.reset();
    return static_cast<int>(choosable.size());
}

}  // namespace lockstep::detail::threads
