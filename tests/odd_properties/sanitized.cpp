#include <lockstep/property.hpp>

#include <unistd.h>

#include <fstream>
#include <thread>

// NOLINTNEXTLINE(bugprone-reserved-identifier,readability-identifier-naming)
extern "C" void __asan_set_error_report_callback(void (*callback)(const char*));

using namespace lockstep;

namespace {

int doubled(int x) { return x + x; }

int first_of(const volatile int* freed) { return freed[0]; }
int second_of(const volatile int* freed) { return freed[1]; }

}  // namespace

TEST(Earlier, HitsTheSameLine) { EXPECT_NE(doubled(INT_MAX), 1); }

TEST(Earlier, LeavesAThread) {
    std::thread([] { pause(); }).detach();
}

LOCKSTEP_PROPERTY(Sanitized, Overflows, (int x)) { EXPECT_EQ(doubled(x) % 2, 0); }

LOCKSTEP_PROPERTY(Sanitized, UsesFreedMemoryInTwoPlaces, (unsigned x)) {
    __asan_set_error_report_callback(
        [](const char*) { std::ofstream("reports", std::ios::app) << '.'; });
    std::vector<int> list(2);
    const int* const freed = list.data();
    list = std::vector<int>();
    (x < 1000 ? first_of : second_of)(freed);
}

LOCKSTEP_PROPERTY(Sanitized, ReadsPastTheEnd, (const std::vector<int>& values)) {
    const volatile int* const data = values.data();
    if (values.size() == 3) static_cast<void>(data[values.size()] + 1);
}

LOCKSTEP_PROPERTY(Sanitized, ReadsPastAView, (std::string_view text)) {
    const volatile char* const data = text.data();
    if (!text.empty()) static_cast<void>(data[text.size()] + 1);
}

LOCKSTEP_AGREE(
    Sanitized, FastSideReadsPast, [](const std::vector<int>& all) { return all.size(); },
    [](const std::vector<int>& all) {
        if (all.size() % 2 == 1) static_cast<void>(first_of(all.data() + all.capacity()));
        return all.size();
    });

LOCKSTEP_PROPERTY(Sanitized, Leaks, (unsigned x)) {
    static char* volatile latest = nullptr;
    for (int i = 0; i < 8 && x >= 10; ++i) latest = new char[100];
    EXPECT_TRUE(x < 10 || latest != nullptr);
}

LOCKSTEP_PROPERTY(Sanitized, Passes, (int x)) { EXPECT_EQ(x ^ x, 0); }
