#include "oracle/monomino.hpp"

#include <algorithm>
#include <bit>

namespace lockstep::monomino::oracle {

int Well::tiles_in(int row) const {
    int count = 0;
#pragma GCC unroll 4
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
#pragma GCC unroll 6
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

// Checking calls this after every phase, so it tests a row's four lanes at once. A comparison of
// vectors gives all ones in each lane where it holds.
Board Well::view(Variant variant) const {
    using Row [[gnu::vector_size(16)]] = int;
    Row tiles{};
    Row links{};
#pragma GCC unroll 6
    for (int row = light_row; row <= floor_row; ++row) {
        const auto numbers = std::bit_cast<Row>(cells_[index(row)]);
        const Row next = __builtin_shufflevector(numbers, Row{}, 1, 2, 3, 4);
        const Row bits = (numbers != 0) & Row{1, 2, 4, 8} * static_cast<int>(cell_bit(row, 0));
        tiles |= bits;
        links |= bits & (numbers == next);
    }
    const auto mask = [](Row row) {
        return static_cast<std::uint32_t>(row[0] | row[1] | row[2] | row[3]);
    };
    return {mask(tiles), variant == Variant::blocks_fall ? mask(links) : 0};
}

// Five bits a cell. Block numbers only ever meet in tests for equality, so each is replaced by the
// position of its first tile. Rows that shift never compare them at all.
StateKey Well::key(Variant variant) const {
    if (variant == Variant::rows_shift) return {view(variant).tiles, 0};
    constexpr std::size_t cells_in_word = 12;
    const auto numbers = std::bit_cast<std::array<int, 2 * cells_in_word>>(cells_);
    std::array<int, numbers.size()> names{};
    for (std::size_t first = numbers.size(); first > 0; --first) {
        const int number = numbers[first - 1];
        if (number == 0) continue;
        for (std::size_t i = 0; i < numbers.size(); ++i) {
            names[i] = numbers[i] == number ? static_cast<int>(first) : names[i];
        }
    }
    StateKey key{};
    for (std::size_t i = 0; i < cells_in_word; ++i) {
        key = {key[0] << 5 | static_cast<std::uint64_t>(names[i]),
               key[1] << 5 | static_cast<std::uint64_t>(names[cells_in_word + i])};
    }
    return key;
}

int Game::count_rows(RowSet rows) {
    int count = 0;
    for (int row = light_row; row <= floor_row; ++row) count += rows >> row & 1;
    return count;
}

}  // namespace lockstep::monomino::oracle
