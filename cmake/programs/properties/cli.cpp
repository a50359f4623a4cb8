#include <lockstep/detail/mains.hpp>

#include "../reserve_output.hpp"

#include <string_view>

int main(int argc, char** argv) {
    const std::string_view first = argc > 1 ? argv[1] : "--gtest_";
    // Editors know a GoogleTest program by its help, so that comes before ours.
    if (first.starts_with("--gtest_") || first == "--help")
        lockstep::detail::take_test_flags(argc, argv);
    if (first.starts_with("--gtest_")) return lockstep::detail::run_all_tests();
    const auto command = [&] {
        return lockstep::detail::run_commands(argc, argv, lockstep::detail::all_properties());
    };
    const bool runs_no_case =
        first == "report" || first == "list" || first == "--help" || first == "--version";
    return runs_no_case ? command() : lockstep::detail::run_among_tests(argv[0], command);
}
