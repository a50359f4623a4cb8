#include <lockstep/property.hpp>

using namespace lockstep;

LOCKSTEP_PROPERTY(Sanitized, Overflows, (int x)) {
    const int doubled = x + x;
    EXPECT_EQ(doubled % 2, 0);
}

LOCKSTEP_PROPERTY(Sanitized, ReadsPastTheEnd, (const std::vector<int>& values)) {
    const volatile int* const data = values.data();
    if (values.size() == 3) static_cast<void>(data[values.size()] + 1);
}

LOCKSTEP_PROPERTY(Sanitized, ReadsPastAView, (std::string_view text)) {
    const volatile char* const data = text.data();
    if (!text.empty()) static_cast<void>(data[text.size()] + 1);
}

LOCKSTEP_PROPERTY(Sanitized, Leaks, (unsigned x)) {
    static char* volatile latest = nullptr;
    for (int i = 0; i < 8 && x >= 10; ++i) latest = new char[100];
    EXPECT_TRUE(x < 10 || latest != nullptr);
}

LOCKSTEP_PROPERTY(Sanitized, Passes, (int x)) { EXPECT_EQ(x ^ x, 0); }
