#include "lockstep/src/execute/memory_checks.hpp"

#include <lockstep/detail/arguments.hpp>
#include <lockstep/detail/beacon.hpp>

#include "lockstep/src/execute/worker.hpp"
#include "lockstep/src/support/process_table.hpp"
#include "lockstep/src/support/units.hpp"

#include <sys/resource.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <ctime>
#include <functional>
#include <new>
#include <optional>
#include <utility>

// NOLINTBEGIN(bugprone-reserved-identifier,readability-identifier-naming)
extern "C" [[gnu::weak]] void __asan_init();
extern "C" [[gnu::weak]] int __lsan_do_recoverable_leak_check();
extern "C" [[gnu::weak]] void __tsan_init();
extern "C" [[gnu::weak]] void __tsan_flush_memory();
extern "C" void __ubsan_on_report();
extern "C" void __tsan_on_report(const void* report);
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
std::optional<Moment> reported;

std::uint64_t valgrind_errors = 0;
std::int64_t threads_expected = 1;

// Valgrind knows these instructions, which otherwise do nothing. Its header need not be installed.
std::uint64_t ask_valgrind(std::uint64_t request, const void* address = nullptr,
                           std::size_t size = 0) {
    const std::array<std::uint64_t, 6> words = {request, reinterpret_cast<std::uintptr_t>(address),
                                                size};
    std::uint64_t answer = 0;
#if defined(__x86_64__)
    asm volatile(
        "rolq $3, %%rdi; rolq $13, %%rdi; rolq $61, %%rdi; rolq $51, %%rdi; xchgq %%rbx, %%rbx"
        : "+d"(answer)
        : "a"(words.data())
        : "cc", "memory");
#elif defined(__aarch64__)
    asm volatile(
        "mov x3, 0; mov x4, %1; ror x12, x12, 3; ror x12, x12, 13; ror x12, x12, 51; "
        "ror x12, x12, 61; orr x10, x10, x10; mov %0, x3"
        : "=r"(answer)
        : "r"(words.data())
        : "cc", "memory", "x3", "x4");
#endif
    return answer;
}

std::uint64_t count_valgrind_errors() { return ask_valgrind(0x1201); }

// Those that are still there after that are a pool's, and are not waited for again.
void wait_for_new_threads() {
    constexpr std::chrono::milliseconds patience{500};
    const auto started = Clock::now();
    while (has_other_threads() && facts_of(getpid()).threads > threads_expected &&
           Clock::now() - started < patience) {
        enter(beacon->actor);
        usleep(500);
    }
    expect_threads();
}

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

bool has_thread_sanitizer() { return __tsan_init != nullptr; }

void forget_accesses() {
    if (__tsan_flush_memory != nullptr) __tsan_flush_memory();
}

std::uint64_t sanitizer_overhead() {
    return has_address_sanitizer() || has_thread_sanitizer() ? std::uint64_t{768} << 20 : 0;
}

void begin_audits() {
    reported.reset();
    valgrind_errors = count_valgrind_errors();
    expect_threads();
}

bool has_sanitizer_reported() { return reported.has_value(); }

bool is_under_valgrind() { return ask_valgrind(0x1001) != 0; }

void mark_as_set(std::string_view bytes) { ask_valgrind(0x4d43'0002, bytes.data(), bytes.size()); }

void expect_threads() { threads_expected = facts_of(getpid()).threads; }

std::optional<Failure> look_back(const Subject& subject, bool wants_leaks) {
    if (beacon->most_resident != 0) wait_for_new_threads();
    audit();
    if (auto late = subject.late_failure()) return late;
    if (!wants_leaks || beacon->is_spoilt || !has_leaked()) return std::nullopt;
    return Failure{beacon->actor, checks::memory, "leaked", {}, {}, std::string(leak_report)};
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
    if (reported && reported->process == getpid()) {
        beacon->item = reported->item;
        enter(reported->actor);
        exit_after_report();
    }
    if (count_valgrind_errors() != valgrind_errors) {
        std::fputs("valgrind has reported an error in this case\n", stderr);
        exit_after_report();
    }
    // Asking is a system call, and no peak that matters is built within a tick of the coarse clock.
    static long asked = 0;
    timespec now{};
    clock_gettime(CLOCK_MONOTONIC_COARSE, &now);
    if (std::exchange(asked, now.tv_nsec) != now.tv_nsec) check_memory_peak();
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
    const void* const start = &reported;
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

// UBSan and TSan call these for each report, after which they would carry on.
void __ubsan_on_report() {
    using namespace lockstep::detail;
    if (reported && reported->process == getpid()) return;
    reported = {getpid(), beacon->item, beacon->actor};
}

void __tsan_on_report(const void* /*report*/) { __ubsan_on_report(); }
