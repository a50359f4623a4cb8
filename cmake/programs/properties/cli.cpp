#include <lockstep/command_line.hpp>
#include <lockstep/detail/all_properties.hpp>

#include "../reserve_output.hpp"

#include <gtest/gtest.h>

#include <string_view>

int main(int argc, char** argv) {
    const std::string_view first = argc > 1 ? argv[1] : "--gtest_";
    // Editors know a GoogleTest program by its help, so that comes before ours.
    if (first.starts_with("--gtest_") || first == "--help") testing::InitGoogleTest(&argc, argv);
    if (first.starts_with("--gtest_")) return RUN_ALL_TESTS();
    return lockstep::run_command_line(argc, argv, lockstep::detail::all_properties());
}
