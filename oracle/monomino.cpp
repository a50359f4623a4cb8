#include "oracle/monomino.hpp"

#include <algorithm>
#include <utility>

namespace lockstep::monomino::oracle {
namespace {

// A Board has a bit for each cell, in reading order.
constexpr auto cell_bits = [] {
    std::array<std::uint32_t, cell_count> bits{};
    for (std::size_t cell = 0; cell < cell_count; ++cell) bits[cell] = 1U << cell;
    return bits;
}();

constexpr std::uint32_t last_lane = 0x888888;

}  // namespace

int Well::tiles_in(int row) const {
    int count = 0;
    for (int lane = 0; lane < lanes; ++lane) count += at(row, lane) != 0 ? 1 : 0;
    return count;
}

bool Well::is_full(int row) const { return tiles_in(row) == lanes; }

bool Well::is_occupied(int row) const { return tiles_in(row) > 0; }

bool Well::starts_flat(int row, int lane) const {
    return lane + 1 < lanes && at(row, lane) != 0 && at(row, lane) == at(row, lane + 1);
}

int Well::tiles() const {
    int count = 0;
    for (int row = light_row; row <= floor_row; ++row) count += tiles_in(row);
    return count;
}

bool Well::has_room(int row, int lane, int width) const {
    return row <= floor_row && at(row, lane) == 0 && at(row, lane + width - 1) == 0;
}

void Well::land(Drop drop, int number) {
    int row = main_row - 1;  // the light zone is empty between moves
    while (has_room(row + 1, drop.lane, drop.width)) ++row;
    at(row, drop.lane) = number;
    at(row - drop.height + 1, drop.lane + drop.width - 1) = number;
}

void Well::clear_row(int row) {
    for (int lane = 0; lane < lanes; ++lane) at(row, lane) = 0;
}

RowSet Well::clear_full_rows() {
    RowSet vanished = 0;
    for (int row = light_row; row <= floor_row; ++row) {
        if (!is_full(row)) continue;
        clear_row(row);
        vanished |= static_cast<RowSet>(1 << row);
    }
    return vanished;
}

void Well::drop_tiles(int row, int lane, int width) {
    int resting_row = row;
    while (has_room(resting_row + 1, lane, width)) ++resting_row;
    for (int moved = lane; moved < lane + width; ++moved) {
        std::swap(at(row, moved), at(resting_row, moved));
    }
}

// From the floor up, so that whatever is beneath a block has already come to rest. The upper half
// of an upright domino simply follows the lower.
void Well::let_blocks_fall() {
    for (int row = floor_row - 1; row >= light_row; --row) {
        for (int lane = 0; lane < lanes;) {
            const int width = starts_flat(row, lane) ? 2 : 1;
            if (at(row, lane) != 0) drop_tiles(row, lane, width);
            lane += width;
        }
    }
}

void Well::shift_down_onto(int row) {
    for (; row > light_row; --row) {
        for (int lane = 0; lane < lanes; ++lane) at(row, lane) = at(row - 1, lane);
    }
    clear_row(light_row);
}

void Well::shift_rows_down(RowSet vanished) {
    for (int row = light_row; row <= floor_row; ++row) {
        if ((vanished >> row & 1) != 0) shift_down_onto(row);
    }
}

RowSet Well::discard_overflow() {
    int overflow = 0;
    for (int row = light_row; row < main_row; ++row) overflow += is_occupied(row) ? 1 : 0;
    RowSet discarded = 0;
    for (int i = 0; i < overflow; ++i) {
        shift_down_onto(floor_row);
        discarded |= static_cast<RowSet>(1 << (floor_row - i));
    }
    return discarded;
}

Board Well::view(Variant variant) const {
    std::uint32_t tiles = 0;
    std::uint32_t same_as_next = 0;
    for (std::size_t cell = 0; cell < cell_count; ++cell) {
        tiles |= cell_bits[cell] * (cells_[cell] != 0);
        same_as_next |= cell_bits[cell] * (cells_[cell] == cells_[cell + 1]);
    }
    return {tiles, variant == Variant::blocks_fall ? tiles & same_as_next & ~last_lane : 0};
}

int Well::first_cell_of(int number) const {
    return static_cast<int>(std::ranges::find(cells_, number) - cells_.begin()) + 1;
}

// Block numbers only ever meet in tests for equality, so the key names each block by its first
// cell: five bits a cell, and three rows a word. Rows that shift never compare the numbers at all.
StateKey Well::key(Variant variant) const {
    if (variant == Variant::rows_shift) return {view(variant).tiles, 0};
    StateKey key{};
    for (std::size_t cell = 0; cell < cell_count; ++cell) {
        const int name = cells_[cell] == 0 ? 0 : first_cell_of(cells_[cell]);
        std::uint64_t& word = key[cell / (cell_count / 2)];
        word = word << 5 | static_cast<std::uint64_t>(name);
    }
    return key;
}

int Game::count_rows(RowSet rows) {
    int count = 0;
    for (int row = light_row; row <= floor_row; ++row) count += rows >> row & 1;
    return count;
}

}  // namespace lockstep::monomino::oracle
