#include <lockstep/property.hpp>

#include <thread>

using namespace lockstep;

LOCKSTEP_PROPERTY(Threads, Race, (int x), gen::between(0, 9)) {
    [[maybe_unused]] static volatile int count = 0;
    const std::jthread other([] { count = 1; });
    if (x > 4) count = 2;
}

LOCKSTEP_PROPERTY(Threads, DoNotRace, (int x)) {
    std::jthread([&] { x = 1; }).join();
    EXPECT_EQ(x, 1);
}
