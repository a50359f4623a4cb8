#include "oracle/monomino.hpp"

#include <utility>

namespace lockstep::monomino::oracle {

int Well::tiles_in(int row) const {
    int count = 0;
    for (const int number : cells_[index(row)]) count += number != 0 ? 1 : 0;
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

void Well::clear_row(int row) { cells_[index(row)].fill(0); }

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
    for (; row > light_row; --row) cells_[index(row)] = cells_[index(row - 1)];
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
    const bool has_links = variant == Variant::blocks_fall;
    Board board;
    for (int row = light_row; row <= floor_row; ++row) {
        for (int lane = 0; lane < lanes; ++lane) {
            if (at(row, lane) != 0) board.tiles |= cell_bit(row, lane);
            if (has_links && starts_flat(row, lane)) board.links |= cell_bit(row, lane);
        }
    }
    return board;
}

int Well::first_cell_of(int number) const {
    int cell = 1;
    for (const auto& row : cells_) {
        for (const int other : row) {
            if (other == number) return cell;
            ++cell;
        }
    }
    return 0;
}

// Block numbers only ever meet in tests for equality, so the key names each block by its first
// cell: five bits a cell, and three rows a word. Rows that shift never compare the numbers at all.
StateKey Well::key(Variant variant) const {
    if (variant == Variant::rows_shift) return {view(variant).tiles, 0};
    StateKey key{};
    for (int row = light_row; row <= floor_row; ++row) {
        std::uint64_t& word = key[index(row) / 3];
        for (const int number : cells_[index(row)]) {
            const int name = number == 0 ? 0 : first_cell_of(number);
            word = word << 5 | static_cast<std::uint64_t>(name);
        }
    }
    return key;
}

int Game::count_rows(RowSet rows) {
    int count = 0;
    for (int row = light_row; row <= floor_row; ++row) count += rows >> row & 1;
    return count;
}

}  // namespace lockstep::monomino::oracle
