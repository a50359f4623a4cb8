// This file is instrumented, with all that it takes from Lockstep's headers.

#include <lockstep/property.hpp>

#include <map>

using namespace lockstep;

using Nested = std::map<std::string, std::vector<std::optional<double>>>;

LOCKSTEP_PROPERTY(Sound, OnlyDrawing, (const Nested& drawn)) {
    note(drawn);
    label("any");
}

LOCKSTEP_PROPERTY(Behind, AnAssumption, (std::uint64_t one, std::uint64_t other)) {
    assume(one % 4 == 0);
    EXPECT_FALSE(one == 0x0123456789abcde0 && other == 0xfedcba9876543210);
}

#ifndef __clang__  // which reports no comparison of reals
LOCKSTEP_PROPERTY(Behind, AReal, (double x)) { EXPECT_FALSE(x > 1234.5678 && x < 1234.5679); }
#endif
