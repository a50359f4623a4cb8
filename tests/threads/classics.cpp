// Each is wrong as Wrong.NAME, and right as Right.NAME.

#include <lockstep/concurrent.hpp>
#include <lockstep/property.hpp>

#include <array>
#include <atomic>
#include <barrier>
#include <condition_variable>
#include <future>
#include <latch>
#include <mutex>
#include <semaphore>
#include <shared_mutex>
#include <thread>

using namespace lockstep;
using namespace std::chrono_literals;

#define CLASSIC(Name)                                             \
    static void classic_##Name(bool is_right);                    \
    LOCKSTEP_PROPERTY(Wrong, Name, ()) { classic_##Name(false); } \
    LOCKSTEP_PROPERTY(Right, Name, ()) { classic_##Name(true); }  \
    static void classic_##Name(bool is_right)

CLASSIC(CheckThenAct) {
    std::atomic<int> balance = 100;
    const auto withdraw = [&] {
        int seen = balance;
        if (!is_right && seen >= 60) balance -= 60;
        while (is_right && seen >= 60 && !balance.compare_exchange_weak(seen, seen - 60)) continue;
    };
    run_threads({withdraw, withdraw});
    EXPECT_EQ(balance, 40);
}

CLASSIC(LockOrder) {
    std::mutex one;
    std::mutex other;
    const auto transfer = [&](std::mutex& from, std::mutex& to) {
        if (is_right) return void(std::scoped_lock(from, to));
        const std::scoped_lock first(from);
        const std::scoped_lock second(to);
    };
    run_threads({[&] { transfer(one, other); }, [&] { transfer(other, one); }});
}

CLASSIC(LostWakeUp) {
    std::mutex mutex;
    std::condition_variable changed;
    std::atomic<bool> is_ready = false;
    run_threads({[&] {
                     std::unique_lock lock(mutex);
                     changed.wait(lock, [&] { return is_ready.load(); });
                 },
                 [&] {
                     is_ready = true;
                     if (is_right) mutex.lock(), mutex.unlock();
                     changed.notify_one();
                 }});
}

CLASSIC(StolenWakeUp) {
    std::mutex mutex;
    std::condition_variable changed;
    int items = 0;
    const auto consume = [&] {
        std::unique_lock lock(mutex);
        if (items == 0) changed.wait(lock);
        while (is_right && items == 0) changed.wait(lock);
        EXPECT_GT(items--, 0);
    };
    const auto produce = [&] {
        for (int i = 0; i < 2; ++i) {
            const std::scoped_lock lock(mutex);
            ++items;
            changed.notify_one();
        }
    };
    run_threads({consume, consume, produce});
}

CLASSIC(Aba) {
    std::array<std::atomic<int>, 4> next = {0, 2, 3, 0};
    std::array<std::atomic<int>, 4> owners{};
    std::atomic<int> top = 1;  // a node, and above that a count of changes
    const auto changed = [&](int old, int node) { return (is_right ? (old & ~3) + 4 : 0) + node; };
    const auto pop = [&] {
        int old = top;
        while (old % 4 != 0 && !top.compare_exchange_weak(
                                   old, changed(old, next.at(static_cast<std::size_t>(old % 4)))))
            continue;
        const auto node = static_cast<std::size_t>(old % 4);
        EXPECT_TRUE(node == 0 || ++owners.at(node) == 1);
        return node;
    };
    const auto push = [&](std::size_t node) {
        --owners.at(node);
        int old = top;
        do {
            next.at(node) = old % 4;
        } while (!top.compare_exchange_weak(old, changed(old, static_cast<int>(node))));
    };
    run_threads({pop, [&] {
                     const std::size_t first = pop();
                     pop();
                     push(first);
                 }});
    pop();
}

CLASSIC(DoubleCheckedLocking) {
    std::mutex mutex;
    std::atomic<std::int64_t*> instance = nullptr;
    std::int64_t value = 0;
    const auto use = [&] {
        if (instance.load(is_right ? std::memory_order_acquire : std::memory_order_relaxed) ==
            nullptr) {
            const std::scoped_lock lock(mutex);
            if (instance == nullptr) instance = &(value = 7);
        }
        EXPECT_EQ(value, 7);
    };
    run_threads({use, use});
}

CLASSIC(ReferenceCount) {
    std::atomic<int> count = 2;
    std::atomic<int> deletions = 0;
    const auto drop = [&] {
        const int left = --count;
        if ((is_right ? left : count.load()) == 0) ++deletions;
    };
    run_threads({drop, drop});
    EXPECT_EQ(deletions, 1);
}

CLASSIC(QueueShutdown) {
    std::mutex mutex;
    std::condition_variable changed;
    bool is_closed = false;
    const auto work = [&] {
        std::unique_lock lock(mutex);
        changed.wait(lock, [&] { return is_closed; });
    };
    run_threads({[&] {
        const std::jthread one(work);
        const std::jthread other(work);
        const std::scoped_lock lock(mutex);
        is_closed = true;
        is_right ? changed.notify_all() : changed.notify_one();
    }});
}

CLASSIC(MissingFence) {
    std::int64_t data = 0;  // a word of its own, which the sanitizer cannot lose sight of
    std::atomic<bool> is_ready = false;
    run_threads({[&] {
                     if (is_right) data = 1;
                     std::atomic_thread_fence(std::memory_order_release);
                     if (!is_right) data = 1;
                     is_ready.store(true, std::memory_order_relaxed);
                 },
                 [&] {
                     while (!is_ready.load(std::memory_order_relaxed)) continue;
                     std::atomic_thread_fence(std::memory_order_acquire);
                     EXPECT_EQ(data, 1);
                 }});
}

CLASSIC(Peterson) {
    std::array<std::atomic<bool>, 2> wants{};
    std::atomic<std::size_t> turn = 0;
    std::atomic<int> inside = 0;
    const auto enter = [&](std::size_t me) {
        if (!is_right) turn = 1 - me;
        wants.at(me) = true;
        if (is_right) turn = 1 - me;
        while (wants.at(1 - me) && turn != me) std::this_thread::yield();
        EXPECT_EQ(++inside, 1);
        --inside;
        wants.at(me) = false;
    };
    run_threads({[&] { enter(0); }, [&] { enter(1); }});
}

CLASSIC(Livelock) {
    std::array<std::atomic<bool>, 2> wants{};
    const auto enter = [&](std::size_t me) {
        wants.at(me) = true;
        while (wants.at(1 - me) && (me == 0 || !is_right)) continue;
        wants.at(me) = false;
    };
    run_threads({[&] { enter(0); }, [&] { enter(1); }});
}

CLASSIC(SequenceLock) {
    std::atomic<int> version = 0;
    std::atomic<int> low = 0;
    std::atomic<int> high = 0;
    run_threads({[&] { ++version, low = 1, high = 1, ++version; },
                 [&] {
                     const int before = version;
                     const std::pair seen{low.load(), high.load()};
                     EXPECT_TRUE(before != version || (is_right && before % 2 == 1) ||
                                 seen.first == seen.second);
                 }});
}

CLASSIC(UpgradedLock) {
    std::shared_mutex mutex;
    int made = 0;
    const auto ensure = [&] {
        if (const std::shared_lock lock(mutex); made > 0) return;
        const std::unique_lock lock(mutex);
        if (!is_right || made == 0) ++made;
    };
    run_threads({ensure, ensure});
    EXPECT_EQ(made, 1);
}

CLASSIC(TimeoutTakenForSuccess) {
    std::promise<int> promise;
    std::future<int> future = promise.get_future();
    std::atomic<int> result = 0;
    run_threads({[&] {
                     result = 1;
                     promise.set_value(1);
                 },
                 [&] {
                     const bool is_ready = future.wait_for(1h) == std::future_status::ready;
                     EXPECT_TRUE((is_right && !is_ready) || result == 1);
                 }});
}

CLASSIC(NotifiedTooSoon) {
    std::atomic<int> state = 0;
    run_threads({[&] { state.wait(0); },
                 [&] {
                     if (!is_right) state.notify_one();
                     state = 1;
                     if (is_right) state.notify_one();
                 }});
}

CLASSIC(SemaphoreInsideALock) {
    std::mutex mutex;
    std::counting_semaphore<> items(0);
    run_threads({[&] {
                     if (is_right) items.acquire();
                     const std::scoped_lock lock(mutex);
                     if (!is_right) items.acquire();
                 },
                 [&] {
                     const std::scoped_lock lock(mutex);
                     items.release();
                 }});
}

CLASSIC(LatchTooSoon) {
    std::latch done(2);
    std::atomic<int> sum = 0;
    const auto work = [&] {
        if (is_right) ++sum;
        done.count_down();
        if (!is_right) ++sum;
    };
    run_threads({work, work, [&] {
                     done.wait();
                     EXPECT_EQ(sum, 2);
                 }});
}

CLASSIC(MissingBarrier) {
    std::barrier<> phase(2);
    std::array<std::atomic<int>, 2> cells{};
    const auto work = [&](std::size_t me) {
        for (int round = 1; round <= 2; ++round) {
            cells.at(me) = round;
            phase.arrive_and_wait();
            EXPECT_EQ(cells.at(1 - me), round);
            if (is_right) phase.arrive_and_wait();
        }
    };
    run_threads({[&] { work(0); }, [&] { work(1); }});
}

CLASSIC(LazyInitialisation) {
    std::once_flag once;
    std::atomic<int> made = 0;
    const auto use = [&] {
        if (is_right) std::call_once(once, [&] { ++made; });
        if (made == 0) ++made;
    };
    run_threads({use, use});
    EXPECT_EQ(made, 1);
}
