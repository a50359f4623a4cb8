#include "tests/toy/toy.hpp"

#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <climits>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <ctime>
#include <filesystem>
#include <fstream>
#include <latch>
#include <numeric>
#include <thread>
#include <utility>

namespace toy {
namespace {

void* volatile escaped = nullptr;  // keeps the optimiser from dropping an allocation

volatile int total = 1;

// True only for the first caller in the working folder, in whatever process.
bool first_time() { return std::filesystem::create_directory("failed-once"); }

int eat_memory(std::size_t mebibytes) {
    std::vector<std::string> hoard;
    while (hoard.size() < mebibytes) escaped = hoard.emplace_back(1 << 20, 'x').data();
    return 0;
}

int read_past_the_end(const Digits& digits) {
    const Digits exact(digits.begin(), digits.end());
    return *std::to_address(exact.end());
}

void write_past_the_end(const Digits& digits) {
    std::vector<long> block(1 + 2 * digits.size());
    escaped = block.data();
    for (std::size_t i = 0; i < 3; ++i) static_cast<volatile long*>(escaped)[block.size() + i] = 42;
}

void fork_a_sleeper() {
    const pid_t child = fork();
    if (child == 0) _exit(static_cast<int>(sleep(600)));
    std::ofstream("children", std::ios::app) << child << '\n';
}

void compute_for_a_second() {
    std::ofstream("computing") << getpid() << '\n';
    for (const std::clock_t started = std::clock(); std::clock() - started < CLOCKS_PER_SEC;) {
    }
}

void run_threads(int count) {
    std::latch all_started(count);
    std::vector<std::jthread> threads;
    while (std::ssize(threads) < count)
        threads.emplace_back([&] { all_started.arrive_and_wait(); });
}

void run_openmp() {
    std::atomic<int> arrived = 0;
#ifdef _OPENMP
#pragma omp parallel num_threads(3)
#endif
    ++arrived;
    if (arrived == 0) std::abort();
}

// A thread that lasts, and answers each request.
std::atomic<int> requests = 0;

void serve() {
    for (;;) {
        requests.wait(0);
        requests = 0;
        requests.notify_all();
    }
}

void start_server() {
    static bool started = false;
    if (!std::exchange(started, true)) std::thread(serve).detach();
}

void ask_server() {
    requests = 1;
    requests.notify_all();
    requests.wait(1);
}

// The first fails with two sevens, and the second also needs more digits.
void fail_in_two_ways(const Digits& digits) {
    const bool second = digits.size() > 4;
    if (fault("two-signals")) std::raise(second ? SIGILL : SIGABRT);
    if (fault("two-exceptions") && second) throw std::out_of_range("long");
    if (fault("two-exceptions")) throw std::invalid_argument("short");
}

int misbehave(const Digits& digits) {
    if (fault("print-digits")) std::printf("the engine got %zu digits\n", digits.size());
    if (fault("wrong") || (fault("flaky") && first_time())) return 1;
    if (fault("flaky-then-hang") && first_time()) return 1;
    if (fault("slow")) std::this_thread::sleep_for(std::chrono::milliseconds(600));
    if (fault("busy")) compute_for_a_second();
    if (fault("long-only")) return digits.size() > 2 ? 1 : 0;
    if (fault("flaky-crash") && first_time()) std::abort();
    if (fault("throw")) throw std::runtime_error(markup);
    if (fault("exit")) std::exit(0);
    if (fault("fork")) fork_a_sleeper();
    if (fault("abort")) std::abort();
    if (fault("memory")) return eat_memory(4096);
    if (fault("peak")) return eat_memory(64);
    if (fault("overflow")) return read_past_the_end(digits);
    if (fault("overrun")) write_past_the_end(digits);
    if (fault("fills-memory")) memory_is_full = true;
    if (fault("small-leak")) leak(100);
    if (fault("int-overflow")) total = total + INT_MAX;
    fail_in_two_ways(digits);
    while (fault("hang") || fault("flaky-then-hang")) pause();
    return 0;
}

}  // namespace

void leak(std::size_t bytes) {
    escaped = new std::string(bytes, 'x');
    escaped = nullptr;
}

int engine(const Digits& digits) {
    static int calls = 0;
    if (fault("leak")) leak(100'000);
    if (fault("threads")) run_threads(70);
    if (fault("openmp")) run_openmp();
    if (fault("server")) ask_server();
    if (++calls > 500 && fault("tired-crash")) std::abort();
    if (calls > 500 && fault("tired-pipe")) std::raise(SIGPIPE);
    const int error = calls > 500 && fault("tired") ? 1
                      : has_sevens(digits)          ? misbehave(digits)
                                                    : 0;
    return std::accumulate(digits.begin(), digits.end(), error);
}

void prepare_engine() {
    break_if_told("preparation");
    if (fault("preparation-overflow")) total = total + INT_MAX;
    if (fault("openmp")) run_openmp();
    if (fault("server")) start_server();
}

}  // namespace toy
