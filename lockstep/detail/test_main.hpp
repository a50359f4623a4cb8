#pragma once

// What the mains in cmake/programs need of GoogleTest. Its own header is slow to compile.

namespace lockstep::detail {

// Removes GoogleTest's flags from the arguments, and prints its help for --help.
void take_test_flags(int& argc, char** argv);

int run_all_tests();

}  // namespace lockstep::detail
