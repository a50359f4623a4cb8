#include "impl/shark/snapshot.hpp"

#include <array>
#include <bit>
#include <cstddef>
#include <cstring>

// Checking spends more time here than in playing, so cells are made eight or sixteen at a time.

namespace lockstep::shark::impl {
namespace {

static_assert(std::endian::native == std::endian::little, "eight cells are handled as one word");

using Bytes [[gnu::vector_size(16)]] = Cell;
using Words [[gnu::vector_size(16)]] = std::uint64_t;

constexpr int tile = 8;
constexpr int padded_size = 24;

// Bit i of the index becomes byte i of the entry: 0b101 gives 0x01'00'01.
constexpr std::array<std::uint64_t, 256> spread = [] {
    std::array<std::uint64_t, 256> table{};
    for (std::size_t bits = 1; bits < table.size(); ++bits) {
        table[bits] = table[bits >> 1] << 8 | (bits & 1);
    }
    return table;
}();

// The Board's codes of eight cells, a byte each.
std::uint64_t codes(const Snapshot::Row& row, int column) {
    const auto digit = [&](std::uint32_t bits) { return spread[bits >> column & 0xff]; };
    return digit(row.ones) + 2 * digit(row.twos) + 4 * digit(row.fours);
}

Bytes cells(std::uint64_t first_codes, std::uint64_t second_codes) {
    return reinterpret_cast<Bytes>(Words{first_codes, second_codes}) + empty;
}

// Writes the first or second half of `bytes`, as far as the row goes.
void store(Cell* row, int column, Bytes bytes, int half) {
    const std::uint64_t word = reinterpret_cast<Words>(bytes)[half];
    std::memcpy(row + column, &word, column + tile <= max_size ? tile : max_size % tile);
}

void store_row(Cell* row, std::uint64_t first, std::uint64_t second, std::uint64_t third) {
    const Bytes front = cells(first, second);
    std::memcpy(row, &front, sizeof front);
    store(row, 2 * tile, cells(third, 0), 0);
}

void draw_upright(const Snapshot& from, Grid& grid) {
    for (int row = 0; row < from.size; ++row) {
        const Snapshot::Row& bits = from.rows[row];
        store_row(grid[row], codes(bits, 0), codes(bits, tile), codes(bits, 2 * tile));
    }
}

void draw_upside_down(const Snapshot& from, Grid& grid) {
    const int margin = padded_size - from.size;
    for (int row = 0; row < from.size; ++row) {
        const auto [ones, twos, fours] = from.rows[from.size - 1 - row];
        const Snapshot::Row bits = {ones << margin, twos << margin, fours << margin};
        const auto mirrored = [&](int column) { return __builtin_bswap64(codes(bits, column)); };
        store_row(grid[row], mirrored(2 * tile), mirrored(tile), mirrored(0));
    }
}

// Byte i of each word comes from one row, so bit c of every byte is column c: a row, once turned.
struct Tile {
    std::uint64_t ones = 0;
    std::uint64_t twos = 0;
    std::uint64_t fours = 0;

    std::uint64_t column_codes(int column) const {
        const auto digit = [&](std::uint64_t bits) { return bits >> column & spread[0xff]; };
        return digit(ones) + 2 * digit(twos) + 4 * digit(fours);
    }
};

void draw_sideways(const Snapshot& from, Grid& grid) {
    const int last = from.size - 1;
    const bool clockwise = from.down == east;
    for (int first = 0; first <= last; first += tile) {
        std::array<Tile, 3> tiles{};
        for (int i = 0; i <= last; ++i) {
            const Snapshot::Row& row = from.rows[clockwise ? last - i : i];
            const auto byte = [&](std::uint64_t bits) {
                return (bits >> first & 0xff) << i % tile * 8;
            };
            Tile& into = tiles[static_cast<std::size_t>(i / tile)];
            into = {into.ones | byte(row.ones), into.twos | byte(row.twos),
                    into.fours | byte(row.fours)};
        }
        for (int i = 0; i < tile && first + i <= last; ++i) {
            store_row(grid[clockwise ? first + i : last - first - i], tiles[0].column_codes(i),
                      tiles[1].column_codes(i), tiles[2].column_codes(i));
        }
    }
}

}  // namespace

void record(const Snapshot& snapshot, Trace<Frame>& trace) {
    trace([&] {
        Frame frame{Grid(snapshot.size), snapshot.round, snapshot.score, snapshot.phase};
        switch (snapshot.down) {
            case south: draw_upright(snapshot, frame.grid); break;
            case north: draw_upside_down(snapshot, frame.grid); break;
            default: draw_sideways(snapshot, frame.grid); break;
        }
        return frame;
    });
}

}  // namespace lockstep::shark::impl
