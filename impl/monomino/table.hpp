#pragma once

#include <lockstep/rules/monomino.hpp>

#include "impl/monomino/bits.hpp"
#include "impl/monomino/game_state.hpp"

#include <array>
#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <vector>

namespace lockstep::monomino::impl {

// The smallest automaton that gives one board's points and tile count. It is derived from
// the bitboard when first used. Boards with the same future share a state, so it has no Frames.
class Automaton {
public:
    // The next state, above two bits of points. The empty board is state 0.
    using Entry = std::uint16_t;
    static constexpr int point_bits = 2;

    static const Automaton& of(Variant variant);

    // Finding the row does not wait for the previous move; only the look-up in it does.
    void apply(GameState& game, Block block) const {
        for (const Side side : sides) {
            const Entry entry = rows_[index_of(block)][side][game.boards[side]];
            game.score += entry & ((1 << point_bits) - 1);
            game.boards[side] = entry >> point_bits;
        }
    }

    Answer answer(const GameState& game) const {
        return {game.score, tiles_[game.boards[green]] + tiles_[game.boards[blue]]};
    }

    std::size_t states() const { return tiles_.size(); }

private:
    template <Variant Rule>
    explicit Automaton(std::integral_constant<Variant, Rule> /*rule*/);

    std::vector<Entry> entries_;  // move by move
    std::vector<std::uint8_t> tiles_;
    std::array<std::array<const Entry*, 2>, 64> rows_{};  // each indexed by state
};

class Table {
public:
    explicit Table(Variant variant) : variant_(variant) {}

    Answer solve(const Case& input) const;
    void apply(Block block) { Automaton::of(variant_).apply(game_, block); }
    Answer answer() const { return Automaton::of(variant_).answer(game_); }
    std::uint64_t key(std::size_t side) const { return game_.boards[side]; }

private:
    Variant variant_;
    GameState game_;
};

}  // namespace lockstep::monomino::impl
