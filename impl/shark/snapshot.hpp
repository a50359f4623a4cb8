#pragma once

#include "impl/shark/direction.hpp"

#include <lockstep/observer.hpp>
#include <lockstep/rules/shark.hpp>

#include <cstdint>

namespace lockstep::shark::impl {

// The rows of a Board that was never turned. Every bit outside the grid is clear.
struct Snapshot {
    static constexpr int padded_size = 32;
    // Not a std::array, whose functions the back ends would share: see instruction_sets.hpp.
    using Rows = std::uint32_t[padded_size];  // NOLINT(modernize-avoid-c-arrays)

    Rows ones;
    Rows twos;
    Rows fours;
};

// The rest of what a back end knows of a Frame.
struct Moment {
    int size;
    int round;
    int score;
    Phase phase;
    Direction down;
};

// Adds the Frame that a player would see. The snapshot is used up.
void record(Snapshot& snapshot, const Moment& moment, Trace<Frame>& trace);

}  // namespace lockstep::shark::impl
