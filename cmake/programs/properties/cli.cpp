#include <lockstep/command_line.hpp>
#include <lockstep/detail/all_properties.hpp>

#include "../reserve_output.hpp"

#include <gtest/gtest.h>

#include <string_view>

int main(int argc, char** argv) {
    const std::string_view first = argc > 1 ? argv[1] : "--gtest_";
    if (!first.starts_with("--gtest_")) {
        const int code = lockstep::run_command_line(argc, argv, lockstep::detail::all_properties());
        // Editors know a GoogleTest program by its help, so that follows ours.
        if (first != "--help") return code;
    }
    testing::InitGoogleTest(&argc, argv);
    return RUN_ALL_TESTS();
}
