#pragma once

#include "impl/shark/board.hpp"
#include "impl/shark/direction.hpp"

#include <cstdio>

// For debugging the engine. It prints through <cstdio>, which has no inline code for the back ends
// to share.

namespace lockstep::shark::impl {

// North is at the top, and `x` is a cell of the set.
template <class Plane>
void print(const Plane& plane) {
    for (int row = 0; row < Plane::side; ++row) {
        for (int column = 0; column < Plane::side; ++column) {
            std::fputc((plane.row(row) >> column & 1) != 0 ? 'x' : '.', stderr);
        }
        std::fputc('\n', stderr);
    }
}

// Checks a board that has just settled against the one that the game began with. It prints what is
// wrong, and where.
template <Direction Down, class Plane>
bool is_valid(const Board<Plane>& board, const Board<Plane>& first) {
    const auto none = [&](const Plane& cells, const char* fault) {
        if (!cells.any()) return true;
        std::fprintf(stderr, "%s:\n", fault);
        print(cells);
        return false;
    };
    const Plane holes = first.blocks() - board.blocks();
    return none(board.blacks() ^ first.blacks(), "black cells changed") &&
           none(board.blocks() - first.blocks(), "blocks left the grid") &&
           none(board.blocks() & holes.template step<opposite<Down>>(), "blocks hang over holes");
}

}  // namespace lockstep::shark::impl
