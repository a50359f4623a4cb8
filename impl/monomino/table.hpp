#pragma once

#include <lockstep/rules/monomino.hpp>

#include "impl/monomino/bits.hpp"

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace lockstep::monomino::impl {

// The smallest automaton that gives one monomino board's points and tile count. It is derived from
// the bitboard when first used. Boards with the same future share a state, so it has no Frames.
class Automaton {
public:
    // The next state, above two bits of points. The empty board is state 0.
    using Entry = std::uint16_t;
    static constexpr int point_bits = 2;

    static const Automaton& instance();

    // Indexed by state. Finding it does not wait for the previous move; only the look-up does.
    const Entry* entries_for(Block block, Side side) const { return rows_[index_of(block)][side]; }
    int tiles(std::size_t state) const { return tiles_[state]; }
    std::size_t states() const { return tiles_.size(); }

private:
    Automaton();

    std::vector<Entry> entries_;  // move by move
    std::vector<std::uint8_t> tiles_;
    std::array<std::array<const Entry*, 2>, 64> rows_{};
};

class Table {
public:
    static Answer solve(const Case& input);
    void apply(Block block) { apply(Automaton::instance(), block); }
    Answer answer() const;
    std::uint64_t key(std::size_t side) const { return states_[side]; }

private:
    void apply(const Automaton& automaton, Block block) {
        for (const Side side : sides) {
            const std::uint32_t entry = automaton.entries_for(block, side)[states_[side]];
            score_ += entry & ((1U << Automaton::point_bits) - 1);
            states_[side] = entry >> Automaton::point_bits;
        }
    }

    // Plays `stretch`, given the `guess` that came of playing it on empty boards.
    void catch_up(const Automaton& automaton, std::span<const Block> stretch, Table guess);

    std::array<std::size_t, 2> states_{};
    std::uint32_t score_ = 0;
};

}  // namespace lockstep::monomino::impl
