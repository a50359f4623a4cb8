#include <gtest/gtest.h>

#include <string>

// A user's own test, in the suite of a game.
TEST(steps, has_a_test_of_its_own) {
    EXPECT_EQ(testing::UnitTest::GetInstance()->current_test_suite()->name(), std::string("steps"));
}
