#pragma once

#include <unistd.h>

#include <cstdlib>

// What the mutants `crash` and `hang` of every game do.

namespace lockstep {

[[noreturn]] inline void planted_crash() { std::abort(); }

// Sleeps instead of spinning, so that waiting out the timeout leaves the core free.
[[noreturn]] inline void planted_hang() {
    for (;;) pause();
}

}  // namespace lockstep
