#pragma once

#include <lockstep/rules/monomino.hpp>

#include <array>
#include <bit>
#include <cstdint>

// One board in one word. The low half holds the tiles, a nibble for each row: row 4 is nibble 0 and
// row 9 is nibble 5, so falling is a shift to the left. The high half is laid out alike, and holds
// the links: the lower lane of each flat domino. One shift moves tiles and links together.
//
// The examples print rows as binary does, so the floor is on the left. Where a function takes
// `Cells`, they are Bits, or a vector of them (lanes.hpp).

namespace lockstep::monomino::impl {

using Word = std::uint64_t;  // tiles and links
using Bits = std::uint32_t;  // one of the two

inline constexpr int row_bits = 4;
inline constexpr Bits lane_0 = 0x0111111;
inline constexpr Bits single_path = 0x1111111;  // lane 0, and the floor beneath it
inline constexpr Bits all_cells = 0x0ffffff;
inline constexpr Bits floor_bits = 0xf000000;

constexpr Bits tiles_of(Word board) { return static_cast<Bits>(board); }
constexpr Bits links_of(Word board) { return static_cast<Bits>(board >> 32); }
constexpr Word in_both_halves(Bits cells) { return Word{cells} << 32 | cells; }

// A block on its way down.
struct Piece {
    Word bits;  // resting in row 5
    Bits path;  // its lanes, in every row and in the floor
};

enum Posture : std::uint8_t { single, upright, flat, flat_unlinked };

template <Variant Rule>
inline constexpr Posture lying = Rule == Variant::blocks_fall ? flat : flat_unlinked;

constexpr Piece piece_in_lane(Posture posture, int lane) {
    constexpr std::array<Word, 4> bits = {0x10, 0x11, Word{0x10} << 32 | 0x30, 0x30};
    const Bits path = posture >= flat ? single_path * 0b11 : single_path;
    return {bits[posture] << lane, path << lane};
}

// The first obstacle in the piece's path is its lowest set bit, and the floor makes sure of one.
constexpr Word land(Word board, Piece piece) {
    const int obstacle = std::countr_zero((tiles_of(board) | floor_bits) & piece.path);
    return board | piece.bits << ((obstacle & -row_bits) - 2 * row_bits);
}

// One bit, in lane 0, for each row whose four lanes are all set.
//   tiles  1111 0110 1111
//   result 0001 0000 0001
template <class Cells>
constexpr Cells full_rows(Cells tiles) {
    const Cells pairs = tiles & tiles >> 1;
    return pairs & pairs >> 2 & lane_0;
}

// The multiplication adds up the nibbles in the top one, where no POPCNT can be assumed.
template <class Cells>
constexpr Cells count_rows(Cells rows) {
    return rows * 0x11111111 >> 28;
}

constexpr Word clear_rows(Word board, Bits rows) { return board & ~in_both_halves(rows * 0xf); }

// The tiles that can fall by one row now: those over a gap, less the flat dominoes that have only
// one half over a gap.
//   below  0010      below  0000
//   tiles  1011      tiles  1011     (lanes 0 and 1 are linked)
//   result 1000      result 1011
template <class Cells>
constexpr Cells loose_tiles(Cells tiles, Cells links) {
    const Cells over_gap = tiles & ~((tiles | floor_bits) >> row_bits);
    const Cells held = links & ~(over_gap & over_gap >> 1);
    return over_gap & ~(held | held << 1);
}

// Moves some of `all` down by one row.
template <class Cells>
constexpr Cells lowered(Cells all, Cells some) {
    return (all ^ some) | some << row_bits;
}

// Each pass moves a tile nearer the floor, so the loop ends.
constexpr Word let_fall(Word board) {
    while (const Bits loose = loose_tiles(tiles_of(board), links_of(board))) {
        board = lowered(board, board & in_both_halves(loose));
    }
    return board;
}

// Moves everything above each of the empty `rows` down into it, the highest row first. For boards
// without links.
//   board  0110 0000 0011
//   rows   0000 0001 0000
//   result 0110 0011 0000
constexpr Word close_rows(Word board, Bits rows) {
    for (; rows != 0; rows &= rows - 1) board = lowered(board, board & ((rows & -rows) - 1));
    return board;
}

// How many rows of the light zone hold a tile. Adding 15 to a nibble carries unless it is zero.
template <class Cells>
constexpr Cells overflow_rows(Cells tiles) {
    return (((tiles & 0x0f) + 0x0f) >> 4) + (((tiles & 0xf0) + 0xf0) >> 8);
}

constexpr Word discard_rows(Word board, int count) {
    return board << count * row_bits & in_both_halves(all_cells);
}

// What a move did. `rows` has lane 0's bit set for each row that was cleared or discarded.
struct Event {
    Phase phase;
    Bits rows = 0;
};

// One move on one board. `report(event)` is called after each phase.
template <Variant Rule, class Report>
constexpr void play(Word& board, int& score, Piece piece, Report report) {
    board = land(board, piece);
    report(Event{Phase::landed});
    while (const Bits rows = full_rows(tiles_of(board))) {
        board = clear_rows(board, rows);
        score += static_cast<int>(count_rows(rows));
        report(Event{Phase::cleared, rows});
        board = Rule == Variant::blocks_fall ? let_fall(board) : close_rows(board, rows);
        report(Event{Phase::fell});
    }
    const auto overflow = static_cast<int>(overflow_rows(tiles_of(board)));
    board = discard_rows(board, overflow);
    report(Event{Phase::finished, lane_0 & ~(lane_0 >> overflow * row_bits)});
}

// A block's three fields as one index below 64.
constexpr std::size_t index_of(Block block) {
    return static_cast<std::size_t>(block.shape) * 16 + std::size_t{block.x} * 4 + block.y;
}

// For each block, what green and blue receive.
template <Variant Rule>
inline constexpr auto pieces = [] {
    std::array<std::array<Piece, 2>, 64> table{};
    for (std::uint8_t x = 0; x < lanes; ++x) {
        for (std::uint8_t y = 0; y < lanes; ++y) {
            const auto both = [&](Posture on_green, Posture on_blue) {
                return std::array{piece_in_lane(on_green, y), piece_in_lane(on_blue, x)};
            };
            table[index_of({Shape::single, x, y})] = both(single, single);
            table[index_of({Shape::horizontal, x, y})] = both(lying<Rule>, upright);
            table[index_of({Shape::vertical, x, y})] = both(upright, lying<Rule>);
        }
    }
    return table;
}();

}  // namespace lockstep::monomino::impl
