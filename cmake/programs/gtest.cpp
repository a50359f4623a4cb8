#include <lockstep/detail/mains.hpp>
#include <lockstep/gtest.hpp>
#include <lockstep/programs.hpp>

// In main, since user_games() may read globals of its own.
int main(int argc, char** argv) {
    lockstep::register_properties(lockstep::user_games());
    lockstep::detail::take_test_flags(argc, argv);
    return lockstep::detail::run_all_tests();
}
