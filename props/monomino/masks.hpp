#pragma once

#include <lockstep/rules/monomino.hpp>

#include <array>
#include <bit>
#include <cstdint>

// Regions of a Frame's Board, for the checks. They share nothing with the engines.

namespace lockstep::monomino {

constexpr std::uint32_t row_mask(int row) { return cell_bit(row, 0) * 0xf; }

constexpr std::uint32_t lane_mask(int lane) { return std::uint32_t{0x111111} << lane; }

// The cells of each set of rows, counted from the light zone.
inline constexpr auto row_set_masks = [] {
    std::array<std::uint32_t, 2 << (floor_row - light_row)> masks{};
    for (std::size_t rows = 1; rows < masks.size(); ++rows) {
        masks[rows] = masks[rows & (rows - 1)] | row_mask(light_row + std::countr_zero(rows));
    }
    return masks;
}();

// The cells of the rows that a Frame lists.
constexpr std::uint32_t rows_mask(std::uint16_t rows) {
    return row_set_masks[(std::size_t{rows} >> light_row) % row_set_masks.size()];
}

// Without CPU flags std::popcount is a call, and campaigns count on every Frame. This sums each
// pair of bits, then each row, and the multiplication adds up the bytes.
constexpr int count_bits(std::uint32_t bits) {
    bits -= bits >> 1 & 0x55555555;
    bits = (bits & 0x33333333) + (bits >> 2 & 0x33333333);
    return static_cast<int>(((bits + (bits >> 4)) & 0x0f0f0f0f) * 0x01010101 >> 24);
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
