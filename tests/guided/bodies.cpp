// This file is instrumented, with all that it takes from Lockstep's headers.

#include <lockstep/property.hpp>

#include <cstring>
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

LOCKSTEP_PROPERTY(Recoded, WideNumbers, (const std::vector<int>& list)) {
    EXPECT_FALSE((list == std::vector{4711, -90210}));
}

LOCKSTEP_PROPERTY(Recoded, ANumberAsBytes, (std::uint32_t tag)) {
    EXPECT_TRUE(std::memcmp(&tag, "WAVE", 4) != 0);
}

LOCKSTEP_PROPERTY(Recoded, Memmem, (const std::string& text)) {
    EXPECT_FALSE(memmem(text.data(), text.size(), "Content-Type", 12));
}

LOCKSTEP_PROPERTY(Recoded, Reversed, (const std::string& text)) {
    EXPECT_FALSE(std::string(text.rbegin(), text.rend()) == "0123456789");
}

LOCKSTEP_PROPERTY(Recoded, Scrambled, (std::string text)) {
    for (char& it : text) it = static_cast<char>(it ^ 0x5a);
    EXPECT_FALSE(text == "open sesame");
}

LOCKSTEP_PROPERTY(Recoded, FromAnAlphabet, (const std::string& text),
                  gen::string_of(gen::element_of("qwertyuiopasdfghjklzxcvbnm_ "))) {
    EXPECT_FALSE(text == "drop table");
}
