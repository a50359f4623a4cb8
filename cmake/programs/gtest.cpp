#include <lockstep/gtest.hpp>
#include <lockstep/programs.hpp>

#include <gtest/gtest.h>

// In main, since user_games() may read globals of its own.
int main(int argc, char** argv) {
    lockstep::register_properties(lockstep::user_games());
    testing::InitGoogleTest(&argc, argv);
    return RUN_ALL_TESTS();
}
