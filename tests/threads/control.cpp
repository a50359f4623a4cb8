#include <lockstep/concurrent.hpp>
#include <lockstep/property.hpp>

#include <unistd.h>

#include <atomic>
#include <condition_variable>
#include <future>
#include <mutex>
#include <thread>

using namespace lockstep;
using namespace std::chrono_literals;

void add_carelessly(std::atomic<int>& count);

LOCKSTEP_PROPERTY(Control, ReachesALibrary, ()) {
    std::atomic<int> count = 0;
    run_threads({[&] { add_carelessly(count); }, [&] { add_carelessly(count); }});
    EXPECT_EQ(count, 2);
}

LOCKSTEP_PROPERTY(Control, ReachesAnEarlierThread, ()) {
    std::atomic<int> count = 0;
    std::jthread early([&] { add_carelessly(count); });
    run_threads({[&] { add_carelessly(count); }});
    early.join();
    EXPECT_EQ(count, 2);
}

LOCKSTEP_PROPERTY(Control, Throws, ()) {
    std::atomic<bool> is_set = false;
    run_threads({[&] { is_set = true; },
                 [&] {
                     if (!is_set) throw std::out_of_range("too soon");
                 }});
}

LOCKSTEP_PROPERTY(Control, Blocks, ()) {
    run_threads({[] { pause(); }, [] {}});
}

LOCKSTEP_PROPERTY(Sound, TimeIsSkipped, ()) {
    run_threads({[] {
                     const auto before = std::chrono::steady_clock::now();
                     std::this_thread::sleep_for(24h);
                     EXPECT_GE(std::chrono::steady_clock::now() - before, 24h);
                 },
                 [] { EXPECT_EQ(std::async([] { return 1; }).get(), 1); }});
}

LOCKSTEP_PROPERTY(Sound, EachThreadIsNew, ()) {
    std::atomic<int> ended = 0;
    const auto work = [&] {
        thread_local std::shared_ptr<void> own;
        EXPECT_EQ(own.use_count(), 0);
        own.reset(&ended, [](std::atomic<int>* it) { ++*it; });
        static const int made_once = std::async([] { return 1; }).get();
        EXPECT_EQ(made_once, 1);
    };
    run_threads({work, work});
    EXPECT_EQ(ended, 2);
}

LOCKSTEP_PROPERTY(Sound, FiveEach, ()) {
    std::atomic<int> count = 0;
    const auto work = [&] {
        for (int i = 0; i < 5; ++i) ++count;
    };
    run_threads({work, work});
    EXPECT_EQ(count, 10);
}

// It passes once for each order of the four steps that a proof covers.
LOCKSTEP_PROPERTY(Sound, Orders, ()) {
    std::atomic<unsigned> next = 0;
    std::string order = "....";
    const auto work = [&](char name) {
        for (int i = 0; i < 2; ++i) order[next++] = name;
    };
    run_threads({[&] { work('a'); }, [&] { work('b'); }});
    label(order);
}

TEST(Ordinary, ThreadsStillRun) {
    std::mutex mutex;
    int count = 0;
    const auto work = [&] {
        std::this_thread::sleep_for(1ms);
        const std::scoped_lock lock(mutex);
        ++count;
    };
    std::jthread(work).join();
    std::async(work).get();
    EXPECT_EQ(count, 2);
}

static void check_counter(bool is_right) {
    std::atomic<int> count = 0;
    run_concurrently(0,
                     {call(
                          "add", [&](int x) { is_right ? count += x : count = count + x; },
                          [](int& model, int x) { model += x; }, gen::between(0, 9)),
                      call("get", [&] { return count.load(); }, [](int& model) { return model; })});
}
LOCKSTEP_PROPERTY(Counter, LosesAnUpdate, ()) { check_counter(false); }
LOCKSTEP_PROPERTY(Sound, Counter, ()) { check_counter(true); }

LOCKSTEP_PROPERTY(Sound, ASleeperIsNotStarved, ()) {
    std::atomic<bool> stops = false;
    std::atomic<int> beats = 0;
    run_threads({[&] {
                     while (!stops) ++beats;
                 },
                 [&] {
                     std::this_thread::sleep_for(1h);
                     stops = true;
                 }});
    EXPECT_TRUE(stops);
}

LOCKSTEP_PROPERTY(Sound, OnceIsTriedAgain, ()) {
    for (int round = 0; round < 3; ++round) {
        std::once_flag once;
        int tries = 0;
        const auto work = [&] {
            try {
                std::call_once(once, [&] { return ++tries == 1 ? throw 1 : 0; });
            } catch (int) {
                return;
            }
        };
        run_threads({work, work, work});
        EXPECT_EQ(tries, 2);
    }
}

static void read_by_failed_exchange(bool has_fence) {
    std::int64_t data = 0;
    std::atomic<int> flag = 0;
    run_threads({[&] {
                     data = 1;
                     std::atomic_thread_fence(std::memory_order_release);
                     flag.store(1, std::memory_order_relaxed);
                 },
                 [&] {
                     int seen = 7;
                     flag.compare_exchange_strong(seen, 8, std::memory_order_acquire,
                                                  std::memory_order_relaxed);
                     if (has_fence) std::atomic_thread_fence(std::memory_order_acquire);
                     EXPECT_TRUE(seen == 0 || data == 1);
                 }});
}
LOCKSTEP_PROPERTY(Sound, FailedExchange, ()) { read_by_failed_exchange(true); }
LOCKSTEP_PROPERTY(Control, FailedExchange, ()) { read_by_failed_exchange(false); }

LOCKSTEP_PROPERTY(Control, TimedWait, ()) {
    std::mutex mutex;
    std::condition_variable never;
    run_threads({[&] {
        std::unique_lock lock(mutex);
        EXPECT_TRUE(never.wait_for(lock, 1h) == std::cv_status::timeout);
    }});
}

LOCKSTEP_PROPERTY(Alone, TheBodyMayTakeManySteps, ()) {
    std::atomic<int> count = 0;
    run_threads({[&] { ++count; }});
    while (count <= 600'000) ++count;
    EXPECT_EQ(count, 600'001);
}
