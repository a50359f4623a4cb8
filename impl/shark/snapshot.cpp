#include "impl/shark/snapshot.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstring>
#include <utility>

// Checking spends more time here than in playing, so cells are made eight or sixteen at a time.
// `Strips` is how many runs of eight cells cover a row of the grid.

namespace lockstep::shark::impl {
namespace {

static_assert(std::endian::native == std::endian::little, "eight cells are handled as one word");

using Bytes [[gnu::vector_size(16)]] = Cell;
using Words [[gnu::vector_size(16)]] = std::uint64_t;

constexpr int strip = 8;
constexpr int front_cells = sizeof(Bytes);
constexpr std::uint64_t each_byte = 0x0101'0101'0101'0101;

// Bit i of the index becomes byte i of the entry: 0b101 gives 0x01'00'01.
constexpr std::array<std::uint64_t, 256> spread = [] {
    std::array<std::uint64_t, 256> table{};
    for (std::size_t bits = 1; bits < table.size(); ++bits) {
        table[bits] = table[bits >> 1] << 8 | (bits & 1);
    }
    return table;
}();

// `front` and `back` hold the Board's codes of the row's cells, a byte each.
template <int Strips>
void store_row(Cell* row, Words front, [[maybe_unused]] Words back) {
    const auto store = [](Cell* to, Words codes, std::size_t count) {
        const Bytes cells = reinterpret_cast<Bytes>(codes) + empty;
        std::memcpy(to, &cells, count);
    };
    store(row, front, front_cells);
    if constexpr (Strips > 2) store(row + front_cells, back, max_size - front_cells);
}

// `codes_of(s)` gives the codes of strip s.
template <int Strips, class CodesOf>
void store_strips(Cell* row, CodesOf codes_of) {
    store_row<Strips>(row, Words{codes_of(0), Strips > 1 ? codes_of(1) : 0},
                      Words{Strips > 2 ? codes_of(2) : 0, 0});
}

// The codes of eight cells of a row, from bit `first` on, after moving the row up by `margin` bits.
std::uint64_t row_codes(const Snapshot& from, int row, int first, int margin = 0) {
    const auto digit = [&](const Snapshot::Rows& rows) {
        return spread[rows[row] << margin >> first & 0xff];
    };
    return digit(from.ones) + 2 * (digit(from.twos) + 2 * digit(from.fours));
}

template <int Strips>
void draw_upright(const Snapshot& from, int size, Grid& grid) {
    for (int row = 0; row < size; ++row) {
        store_strips<Strips>(grid[row], [&](int s) { return row_codes(from, row, s * strip); });
    }
}

template <int Strips>
void draw_upside_down(const Snapshot& from, int size, Grid& grid) {
    const int margin = Strips * strip - size;
    for (int row = 0; row < size; ++row) {
        store_strips<Strips>(grid[size - 1 - row], [&](int s) {
            return __builtin_bswap64(row_codes(from, row, (Strips - 1 - s) * strip, margin));
        });
    }
}

// Eight columns of sixteen rows. Byte i of each vector comes from row i, so bit c of every byte is
// column c: a row, once turned.
class Tile {
public:
    Tile(const Snapshot& from, int row, int column)
        : ones_(slice(from.ones + row, column)),
          twos_(slice(from.twos + row, column)),
          fours_(slice(from.fours + row, column)) {}

    // The codes of the first column, which then gives way to the next.
    Words take_column() {
        const auto digit = [](Words& bits) { return std::exchange(bits, bits >> 1) & each_byte; };
        return digit(ones_) | digit(twos_) << 1 | digit(fours_) << 2;
    }

private:
    static Words slice(const std::uint32_t* rows, int column) {
        std::array<std::uint8_t, sizeof(Words)> bytes;
        for (std::size_t i = 0; i < bytes.size(); ++i) {
            bytes[i] = static_cast<std::uint8_t>(rows[i] >> column);
        }
        return std::bit_cast<Words>(bytes);
    }

    Words ones_;
    Words twos_;
    Words fours_;
};

// Column c becomes the row `step * c` cells after `first`.
template <int Strips>
void draw_columns(const Snapshot& from, int size, Cell* first, std::ptrdiff_t step) {
    for (int column = 0; column < size; column += strip) {
        Tile front(from, 0, column);
        [[maybe_unused]] Tile back(from, front_cells, column);
        for (int i = column; i < std::min(column + strip, size); ++i) {
            store_row<Strips>(first + i * step, front.take_column(), back.take_column());
        }
    }
}

void flip(Snapshot::Rows& rows, int size) { std::reverse(rows, rows + size); }

template <int Strips>
void draw(Snapshot& from, Direction down, Grid& grid) {
    const int size = grid.size();
    switch (down) {
        case south: return draw_upright<Strips>(from, size, grid);
        case north: return draw_upside_down<Strips>(from, size, grid);
        case west: return draw_columns<Strips>(from, size, grid[size - 1], -max_size);
        case east:
            flip(from.ones, size);
            flip(from.twos, size);
            flip(from.fours, size);
            return draw_columns<Strips>(from, size, grid[0], max_size);
    }
}

}  // namespace

[[gnu::flatten]] void record(Snapshot& snapshot, const Moment& moment, Trace<Frame>& trace) {
    trace([&] {
        Frame frame{Grid(moment.size), moment.round, moment.score, moment.phase};
        if (moment.size <= strip) {
            draw<1>(snapshot, moment.down, frame.grid);
        } else if (moment.size <= 2 * strip) {
            draw<2>(snapshot, moment.down, frame.grid);
        } else {
            draw<3>(snapshot, moment.down, frame.grid);
        }
        return frame;
    });
}

}  // namespace lockstep::shark::impl
