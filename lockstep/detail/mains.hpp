#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <vector>

// What the mains in cmake/programs call, without any header that is slow to compile.
namespace lockstep::detail {

class Subject;

std::vector<const Subject*> all_properties();

int run_commands(int argc, char** argv, const std::vector<const Subject*>& subjects);
int time_subjects(int argc, char** argv, const std::vector<const Subject*>& subjects);
// Those that LOCKSTEP_PROPERTY names, or all. It prints what is wrong, and aborts.
void fuzz_properties(const std::vector<const Subject*>& subjects,
                     std::span<const std::uint8_t> bytes);

// Removes GoogleTest's flags from the arguments, and prints its help for --help.
void take_test_flags(int& argc, char** argv);

int run_all_tests();

// Runs a command between the set-up and the tear-down of GoogleTest's environments.
int run_among_tests(std::string program, const std::function<int()>& command);

}  // namespace lockstep::detail
