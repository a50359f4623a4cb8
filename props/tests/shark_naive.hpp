#pragma once

#include <lockstep/rules/shark.hpp>

#include "props/tests/shark_primitives.hpp"

#include <algorithm>
#include <array>
#include <set>
#include <utility>
#include <vector>

// Sets of cells as std::set, and loops over them: what the bit primitives must equal.

namespace lockstep::shark::impl::naive {

using Set = std::set<Position>;

inline constexpr std::array<Direction, 4> directions = {south, west, north, east};

inline Position moved(Position at, Direction way, int distance = 1) {
    switch (way) {
        case south: return {at.row + distance, at.column};
        case north: return {at.row - distance, at.column};
        case east: return {at.row, at.column + distance};
        default: return {at.row, at.column - distance};
    }
}

// The row or column, lying across `way`, that holds the cell.
inline int line_of(Position at, Direction way) {
    return way == south || way == north ? at.row : at.column;
}

// Row and column, less a constant, for a player to whom `down` is down.
inline Position as_seen(Position at, Direction down) {
    for (int turns = static_cast<int>(down); turns > 0; --turns) at = {-at.column, at.row};
    return at;
}

inline auto reading_order(Direction down) {
    return [down](Position a, Position b) { return as_seen(a, down) < as_seen(b, down); };
}

template <class Test>
Set where(int size, Test test) {
    Set set;
    for (int row = 0; row < size; ++row) {
        for (int column = 0; column < size; ++column) {
            if (test(Position{row, column})) set.insert(set.end(), {row, column});
        }
    }
    return set;
}

inline Set set_of(const Cells& cells) {
    return where(max_size, [&](Position at) { return (cells.rows[at.row] >> at.column & 1) != 0; });
}

inline Cells bits_of(const Set& set) {
    Cells cells{};
    for (const Position at : set) cells.rows[at.row] |= 1U << at.column;
    return cells;
}

inline Grid grid_of(const Digits& digits, int size) {
    Grid grid(size);
    for (const Position at : set_of(digits.ones)) grid[at] = static_cast<Cell>(grid[at] + 1);
    for (const Position at : set_of(digits.twos)) grid[at] = static_cast<Cell>(grid[at] + 2);
    for (const Position at : set_of(digits.fours)) grid[at] = static_cast<Cell>(grid[at] + 4);
    return grid;
}

// Splits `cells` into connected parts. Neighbours are connected if `linked` says so.
template <class Linked>
std::vector<Set> parts_of(Set cells, Linked linked) {
    std::vector<Set> parts;
    while (!cells.empty()) {
        std::vector<Position> part = {cells.extract(cells.begin()).value()};
        for (std::size_t i = 0; i < part.size(); ++i) {
            for (const Direction way : directions) {
                const Position next = moved(part[i], way);
                if (cells.contains(next) && linked(part[i], next)) {
                    part.push_back(cells.extract(next).value());
                }
            }
        }
        parts.emplace_back(part.begin(), part.end());
    }
    return parts;
}

inline std::vector<Set> parts_of(const Set& cells) {
    return parts_of(cells, [](Position, Position) { return true; });
}

inline std::vector<Set> patches_of_one_colour(const Grid& grid) {
    return parts_of(where(grid.size(), [&](Position at) { return grid[at] > rainbow; }),
                    [&](Position a, Position b) { return grid[a] == grid[b]; });
}

// Moves blocks by one cell at a time, until none can move.
inline Grid settled(Grid grid, Direction down) {
    const Set all = where(grid.size(), [](Position) { return true; });
    for (bool moving = true; std::exchange(moving, false);) {
        for (const Position at : all) {
            const Position below = moved(at, down);
            if (grid[at] < rainbow || !grid.contains(below) || grid[below] != empty) continue;
            std::swap(grid[at], grid[below]);
            moving = true;
        }
    }
    return grid;
}

}  // namespace lockstep::shark::impl::naive
