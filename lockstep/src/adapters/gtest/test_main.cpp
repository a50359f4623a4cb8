#include <lockstep/detail/test_main.hpp>

#include <gtest/gtest.h>

namespace lockstep::detail {

void take_test_flags(int& argc, char** argv) { testing::InitGoogleTest(&argc, argv); }

int run_all_tests() { return RUN_ALL_TESTS(); }

}  // namespace lockstep::detail
