#pragma once

#include <lockstep/rules/shark.hpp>

#include <array>
#include <cstdint>

// Finds a grid's groups for the checks and the generators, sharing no code with oracle or engines.

namespace lockstep::shark {

// Compares in the order of the tie-break.
struct Rank {
    int size = 0;
    int rainbows = 0;
    int anchor_row = 0;
    int anchor_column = 0;
    auto operator<=>(const Rank&) const = default;
};

enum class Decider : std::uint8_t { no_group, size, rainbows, row, column };

struct Survey {
    int groups = 0;
    int components = 0;  // single coloured cells too
    Rank best;
    Rank second;

    Decider decided_by() const;
};

Survey survey(const Grid& grid);

// The best of the grid's groups and `rival`. The higher that is, the sooner it is known.
Rank best_or(const Grid& grid, Rank rival);

bool has_group(const Grid& grid);

// The connected cells of one colour, with rainbows, that hold `anchor`.
Rank component_at(const Grid& grid, Position anchor);

// The furthest that any block moved in a gravity phase.
int longest_fall(const Grid& before, const Grid& after);

}  // namespace lockstep::shark
