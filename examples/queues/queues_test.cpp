// Two of Cameron Desrochers's lock-free queues, as Debian ships them.

#include <lockstep/concurrent.hpp>
#include <lockstep/property.hpp>

#include <concurrentqueue/concurrentqueue.h>
#include <readerwriterqueue/readerwriterqueue.h>

#include <algorithm>

using namespace lockstep;

LOCKSTEP_PROPERTY(OneToOne, KeepsTheOrder, (const std::vector<int>& sent),
                  gen::vector_of(gen::any<int>(), {.max = 8})) {
    moodycamel::ReaderWriterQueue<int, 2> queue(1);
    std::vector<int> received(sent.size());
    run_threads({[&] {
                     for (const int item : sent) queue.enqueue(item);
                 },
                 [&] {
                     for (int& item : received) {
                         while (!queue.try_dequeue(item)) continue;
                     }
                 }});
    EXPECT_EQ(received, sent);
}

// It is not linearizable, as it keeps only the order of each producer's own items.
LOCKSTEP_PROPERTY(ManyToMany, LosesNothing, (std::size_t count), gen::between<std::size_t>(1, 4)) {
    moodycamel::ConcurrentQueue<std::size_t> queue;
    std::vector<std::size_t> first;
    std::vector<std::size_t> second;
    const auto produce = [&](std::size_t from) {
        for (std::size_t i = 0; i < count; ++i) queue.enqueue(from + i);
    };
    const auto consume = [&](std::vector<std::size_t>& taken) {
        for (std::size_t item = 0; queue.try_dequeue(item);) taken.push_back(item);
    };
    run_threads({[&] { produce(0), consume(first); }, [&] { produce(count), consume(second); }});
    consume(first);
    first.insert(first.end(), second.begin(), second.end());
    std::ranges::sort(first);
    ASSERT_EQ(first.size(), 2 * count);
    for (std::size_t i = 0; i < first.size(); ++i) EXPECT_EQ(first[i], i);
}
