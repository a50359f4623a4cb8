#pragma once

#include <cstdlib>  // says whether this is glibc

namespace lockstep::detail {
void reserve_output_if_json(int argc, char** argv);
}

#ifdef __GLIBC__
// Runs before the program's static initialisers, which may print. glibc passes it main's arguments.
[[gnu::constructor(101)]] static void before_initialisers(int argc, char** argv) {
    lockstep::detail::reserve_output_if_json(argc, argv);
}
#endif
