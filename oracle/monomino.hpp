#pragma once

#include <lockstep/concepts.hpp>
#include <lockstep/rules/monomino.hpp>

#include <array>
#include <cstddef>
#include <cstdint>

// The reference for monomino and monomino2: plain arrays, and a function for each sentence of
// docs/rules.md.

namespace lockstep::monomino::oracle {

// A block as one board sees it.
struct Drop {
    int lane;
    int width;   // 2 if it lies flat
    int height;  // 2 if it stands upright
};

struct Extent {
    int rows;
    int columns;
};

// In the red square, for types 1, 2 and 3.
inline constexpr std::array<Extent, 3> extents = {{{1, 1}, {1, 2}, {2, 1}}};

constexpr Drop drop_on(Side side, Block block) {
    const auto [rows, columns] = extents[static_cast<std::size_t>(block.shape) - 1];
    return side == green ? Drop{block.y, columns, rows} : Drop{block.x, rows, columns};
}

using RowSet = std::uint16_t;  // bit r stands for row r

inline constexpr std::size_t cell_count = std::size_t{floor_row - light_row + 1} * lanes;

// One board. Each cell holds the number of the block that its tile belongs to, or 0.
class Well {
public:
    int& at(int row, int lane) { return cells_[index(row, lane)]; }
    int at(int row, int lane) const { return cells_[index(row, lane)]; }

    bool is_full(int row) const;
    bool is_occupied(int row) const;
    // Whether the tile is the half of a flat domino in the lower lane.
    bool starts_flat(int row, int lane) const;
    int tiles() const;

    void land(Drop drop, int number);
    void clear_row(int row);
    RowSet clear_full_rows();
    // Drops `width` tiles from `lane` on, side by side, as far as they go together.
    void drop_tiles(int row, int lane, int width);
    void let_blocks_fall();
    // The row is lost, and every row above it moves down by one.
    void shift_down_onto(int row);
    void shift_rows_down(RowSet vanished);
    RowSet discard_overflow();

    Board view(Variant variant) const;
    StateKey key(Variant variant) const;

private:
    static std::size_t index(int row, int lane) {
        const int cell = (row - light_row) * lanes + lane;
        return static_cast<std::size_t>(cell);
    }
    int tiles_in(int row) const;
    bool has_room(int row, int lane, int width) const;
    // Counted from 1 in reading order.
    int first_cell_of(int number) const;

    // In reading order, and then a 0, so that every cell has a next one.
    std::array<int, cell_count + 1> cells_{};
};

// Both boards, played one block at a time.
class Game {
public:
    explicit Game(Variant variant) : variant_(variant) {}

    template <class Observer>
    void apply(Block block, Observer& observe) {
        ++blocks_;
        for (const Side side : sides) {
            Well& well = wells_[side];
            const auto after = [&](Phase phase, RowSet rows = 0) {
                observe([&] { return frame(side, phase, rows); });
            };
            well.land(drop_on(side, block), blocks_);
            after(Phase::landed);
            while (const RowSet vanished = well.clear_full_rows()) {
                score_ += count_rows(vanished);
                after(Phase::cleared, vanished);
                if (variant_ == Variant::blocks_fall) {
                    well.let_blocks_fall();
                } else {
                    well.shift_rows_down(vanished);
                }
                after(Phase::fell);
            }
            after(Phase::finished, well.discard_overflow());
        }
    }

    Answer answer() const { return {score_, wells_[green].tiles() + wells_[blue].tiles()}; }
    StateKey key(std::size_t side) const { return wells_[side].key(variant_); }

private:
    static int count_rows(RowSet rows);

    Board view(Side side) const { return wells_[side].view(variant_); }

    Frame frame(Side side, Phase phase, RowSet rows) const {
        return {{view(green), view(blue)}, blocks_, score_, rows, side, phase};
    }

    Variant variant_;
    std::array<Well, 2> wells_{};
    int blocks_ = 0;
    int score_ = 0;
};

}  // namespace lockstep::monomino::oracle
