#include "lockstep/src/execute/memory_checks.hpp"

#include <lockstep/detail/arguments.hpp>
#include <lockstep/detail/beacon.hpp>

#include "lockstep/src/support/units.hpp"

#include <sys/resource.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <functional>
#include <new>
#include <optional>

// NOLINTBEGIN(bugprone-reserved-identifier,readability-identifier-naming)
extern "C" [[gnu::weak]] void __asan_init();
extern "C" [[gnu::weak]] int __lsan_do_recoverable_leak_check();
extern "C" void __ubsan_on_report();
// NOLINTEND(bugprone-reserved-identifier,readability-identifier-naming)

namespace lockstep::detail {
namespace {

// glibc keeps freed blocks up to this size in lists of their own, one for each step.
constexpr std::size_t largest_small_block = 1032;
constexpr std::size_t block_step = 16;
constexpr std::size_t large_block = 60'000;

struct Moment {
    pid_t process;  // a worker inherits its supervisor's
    std::uint64_t item;
    Actor actor;
};
std::optional<Moment> undefined_behaviour;

// A sanitizer watches the heap better.
bool is_plain_worker() {
    return __lsan_do_recoverable_leak_check == nullptr && beacon->most_resident != 0;
}

void* allocate(std::size_t size) {
    void* volatile block = std::malloc(size);  // or the compiler may leave the call out
    return block;
}

[[noreturn]] void exit_after_report() {
    std::fflush(stdout);
    _exit(EXIT_FAILURE);
}

}  // namespace

bool looks_for_leaks = __lsan_do_recoverable_leak_check != nullptr;

bool has_address_sanitizer() { return __asan_init != nullptr; }

std::uint64_t sanitizer_overhead() {
    return has_address_sanitizer() ? std::uint64_t{768} << 20 : 0;
}

void check_memory_peak() {
    const std::uint64_t most_resident = beacon->most_resident.load(std::memory_order_relaxed);
    if (most_resident == 0) return;
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
    if (static_cast<std::uint64_t>(usage.ru_maxrss) << 10 > most_resident) throw std::bad_alloc();
}

void audit() {
    if (beacon->most_resident.load(std::memory_order_relaxed) == 0) return;
    if (undefined_behaviour && undefined_behaviour->process == getpid()) {
        beacon->item = undefined_behaviour->item;
        enter(undefined_behaviour->actor);
        exit_after_report();
    }
    // Asking is a system call, and no peak that matters is built this quickly.
    static Clock::time_point asked;
    const auto now = Clock::now();
    if (now - asked < std::chrono::microseconds{200}) return;
    asked = now;
    check_memory_peak();
}

bool has_leaked() {
    if (!looks_for_leaks || beacon->most_resident == 0) return false;
    // The report is no part of any case's time or memory.
    const std::uint64_t most_resident = beacon->most_resident.exchange(0);
    const bool leaked = __lsan_do_recoverable_leak_check() != 0;
    // It stops this process for a moment, which discards the SIGCONT that tells of a dead
    // supervisor.
    std::raise(SIGCONT);
    if (leaked) return true;
    beacon->most_resident = most_resident;
    return false;
}

void exit_if_leaked() {
    if (has_leaked()) exit_after_report();
}

void fill_heap_holes() {
    if (!is_plain_worker()) return;
    // The heap lies between the program's data and its break. Other allocators work elsewhere.
    const void* const start = &undefined_behaviour;
    const void* const end = sbrk(0);
    const auto fill = [&](std::size_t size) {
        for (void* it = allocate(size); std::less()(start, it) && std::less()(it, end);) {
            it = allocate(size);
        }
    };
    fill(large_block);
    for (std::size_t size = largest_small_block; size > block_step; size -= block_step) fill(size);
}

void exercise_heap() {
    if (!is_plain_worker()) return;
    std::array<void*, 8> blocks{};
    const auto cycle = [&](std::size_t size) {
        for (void*& block : blocks) block = allocate(size);
        for (void* const block : blocks) std::free(block);
    };
    for (std::size_t size = largest_small_block; size > block_step; size -= block_step) cycle(size);
    cycle(large_block);
}

}  // namespace lockstep::detail

// UBSan calls this before it prints a report, after which it would carry on.
void __ubsan_on_report() {
    using namespace lockstep::detail;
    if (undefined_behaviour && undefined_behaviour->process == getpid()) return;
    undefined_behaviour = {getpid(), beacon->item, beacon->actor};
}
