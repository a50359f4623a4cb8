#pragma once

#include "impl/shark/direction.hpp"

#include <lockstep/observer.hpp>
#include <lockstep/rules/shark.hpp>

#include <cstdint>

namespace lockstep::shark::impl {

// What a back end knows of a Frame: the rows of a Board that was never turned.
struct Snapshot {
    struct Row {
        std::uint32_t ones;
        std::uint32_t twos;
        std::uint32_t fours;
    };

    // Not a std::array, whose functions the back ends would share: see back_ends.hpp.
    Row rows[max_size];  // NOLINT(modernize-avoid-c-arrays)
    int size;
    int round;
    int score;
    Phase phase;
    Direction down;
};

// Adds the Frame that a player would see.
void record(const Snapshot& snapshot, Trace<Frame>& trace);

}  // namespace lockstep::shark::impl
