#pragma once

#include <lockstep/random.hpp>
#include <lockstep/rules/shark.hpp>

#include <concepts>

// Ways to visit and to fill a grid.

namespace lockstep::shark {

// In reading order.
template <std::invocable<Position> Visit>
void each_position(int size, Visit visit) {
    for (int row = 0; row < size; ++row) {
        for (int column = 0; column < size; ++column) visit(Position{row, column});
    }
}

template <std::invocable<Position> CellAt>
Case make_case(int size, int colours, CellAt cell_at) {
    Case input{Grid(size), colours};
    each_position(size, [&](Position at) { input.grid[at] = static_cast<Cell>(cell_at(at)); });
    return input;
}

inline Position any_position(Random& random, int size) {
    return {random.between(0, size - 1), random.between(0, size - 1)};
}

// Black, rainbow and each colour alike.
inline Cell any_cell(Random& random, int colours) {
    return static_cast<Cell>(random.between(black, colours));
}

// A grid with a mix of its own: some kinds of cell switched off, others favoured.
Case swarm_case(Random& random, int size);

// A pattern that repeats: stripes, checkers, bricks, or rainbows ringed by colours.
Case lattice_case(Random& random, int size);

}  // namespace lockstep::shark
