#pragma once

#include "impl/monomino/back_ends.hpp"
#include "impl/monomino/bits.hpp"

#include <cstddef>
#include <cstring>
#include <utility>

namespace lockstep::monomino::impl {

// The move of bits.hpp, on a game in each lane. A step is repeated while any lane needs it, and
// does nothing in the others. Green and blue move together, so that each fills the other's waits.
template <class Isa, Variant Rule>
class Lanes {
public:
    using Vector = typename Isa::Vector32;

    explicit Lanes(const GameState* states)
        : green_(load(states, green)), blue_(load(states, blue)) {}

    // Each lane has a Block in its low three bytes.
    void apply(Vector blocks) {
        const Vector shape = blocks & 0xff;
        const Vector horizontal = where(shape == static_cast<Bits>(Shape::horizontal));
        const Vector vertical = where(shape == static_cast<Bits>(Shape::vertical));
        green_.land(blocks >> 8 * offsetof(Block, y) & 0xff, horizontal, vertical);
        blue_.land(blocks >> 8 * offsetof(Block, x) & 0xff, vertical, horizontal);
        for (;;) {
            const Vector on_green = full_rows(green_.tiles);
            const Vector on_blue = full_rows(blue_.tiles);
            if (!any(on_green | on_blue)) break;
            points_ += count_rows(on_green + on_blue);
            green_.clear(on_green);
            blue_.clear(on_blue);
            if constexpr (Rule == Variant::blocks_fall) {
                let_fall();
            } else {
                close_rows(on_green, on_blue);
            }
        }
        green_.discard_overflow();
        blue_.discard_overflow();
    }

    void store(GameState* states) const {
        for (std::size_t lane = 0; lane < lane_count<Isa>; ++lane) {
            states[lane].boards[green] = Word{green_.links[lane]} << 32 | green_.tiles[lane];
            states[lane].boards[blue] = Word{blue_.links[lane]} << 32 | blue_.tiles[lane];
            states[lane].score += static_cast<int>(points_[lane]);
        }
    }

private:
    static_assert(sizeof(Vector) == lane_count<Isa> * sizeof(Bits));

    struct Boards {
        Vector tiles;
        Vector links;

        // A flat domino's second lane is folded onto its first. The lowest bit in the path is then
        // the first obstacle, and no zeros need counting:
        //   path       0001 0001 0001 0001
        //   obstacles  0001 0001 0000 0000
        //   resting    0000 0000 0001 0000
        void land(Vector lane, Vector flat, Vector upright) {
            const Vector solid = tiles | floor_bits;
            const Vector obstacles = (solid | (solid >> 1 & flat)) & single_path << lane;
            const Vector resting = (obstacles & -obstacles) >> row_bits;
            tiles |= resting | (resting << 1 & flat) | (resting >> row_bits & upright);
            if constexpr (Rule == Variant::blocks_fall) links |= resting & flat;
        }

        void clear(Vector rows) {
            tiles &= ~(rows * 0xf);
            links &= ~(rows * 0xf);
        }

        void lower(Vector cells) {
            tiles = lowered(tiles, tiles & cells);
            if constexpr (Rule == Variant::blocks_fall) links = lowered(links, links & cells);
        }

        void discard_overflow() {
            const Vector shift = overflow_rows(tiles) * row_bits;
            tiles = tiles << shift & all_cells;
            links = links << shift & all_cells;
        }
    };

    static Vector where(auto condition) { return reinterpret_cast<Vector>(condition); }
    static bool any(Vector bits) { return Isa::any(reinterpret_cast<typename Isa::Vector>(bits)); }

    static Boards load(const GameState* states, Side side) {
        Boards boards{};
        for (std::size_t lane = 0; lane < lane_count<Isa>; ++lane) {
            boards.tiles[lane] = static_cast<Bits>(states[lane].boards[side]);
            boards.links[lane] = static_cast<Bits>(states[lane].boards[side] >> 32);
        }
        return boards;
    }

    void let_fall() {
        for (;;) {
            const Vector on_green = loose_tiles(green_.tiles, green_.links);
            const Vector on_blue = loose_tiles(blue_.tiles, blue_.links);
            if (!any(on_green | on_blue)) return;
            green_.lower(on_green);
            blue_.lower(on_blue);
        }
    }

    void close_rows(Vector on_green, Vector on_blue) {
        const auto close_highest = [](Boards& boards, Vector& rows) {
            boards.lower(((rows & -rows) - 1) & where(rows != 0));
            rows &= rows - 1;
        };
        do {
            close_highest(green_, on_green);
            close_highest(blue_, on_blue);
        } while (any(on_green | on_blue));
    }

    Boards green_;
    Boards blue_;
    Vector points_{};
};

template <class Isa, Variant Rule>
[[gnu::flatten]] void InLanes<Isa, Rule>::play(const Block* first, std::size_t stride,
                                               std::size_t count, GameState* states) {
    using Vector = typename Isa::Vector32;
    // Four bytes at once, the last of them from the next block. A gather is slower.
    const auto load = [](const Block* block) {
        Bits bytes = 0;
        std::memcpy(&bytes, block, sizeof bytes);
        return bytes;
    };
    Lanes<Isa, Rule> games(states);
    for (const Block* block = first; block != first + count; ++block) {
        games.apply([&]<std::size_t... Lane>(std::index_sequence<Lane...>) {
            return Vector{load(block + Lane * stride)...};
        }(std::make_index_sequence<lane_count<Isa>>()));
    }
    games.store(states);
}

}  // namespace lockstep::monomino::impl
