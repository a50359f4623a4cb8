#pragma once

#include <lockstep/rules/monomino.hpp>

#include <cstdint>

// Regions of a Frame's Board, for the checks. They share nothing with the engines.

namespace lockstep::monomino {

constexpr std::uint32_t row_mask(int row) { return cell_bit(row, 0) * 0xf; }

constexpr std::uint32_t lane_mask(int lane) {
    std::uint32_t mask = 0;
    for (int row = light_row; row <= floor_row; ++row) mask |= cell_bit(row, lane);
    return mask;
}

// The cells of the rows that a Frame lists.
constexpr std::uint32_t rows_mask(std::uint16_t rows) {
    std::uint32_t mask = 0;
    for (int row = light_row; rows >> row != 0 && row <= floor_row; ++row) {
        if ((rows >> row & 1) != 0) mask |= row_mask(row);
    }
    return mask;
}

// The cells that stand on the floor or on one of these tiles.
constexpr std::uint32_t cells_above(std::uint32_t tiles) {
    return tiles >> lanes | row_mask(floor_row);
}

// The flat dominoes, by their links, that rest on one half only.
constexpr std::uint32_t overhangs(const Board& board) {
    const std::uint32_t carried = cells_above(board.tiles);
    return board.links & (carried ^ carried >> 1);
}

constexpr std::uint64_t identity_of(const Board& board) {
    return std::uint64_t{board.links} << 32 | board.tiles;
}

}  // namespace lockstep::monomino
