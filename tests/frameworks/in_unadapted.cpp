#include <lockstep/for_all.hpp>

#include <gtest/gtest.h>

TEST(Unadapted, WouldPassUnseen) {
    lockstep::for_all([](bool x) { EXPECT_TRUE(x); });
}
