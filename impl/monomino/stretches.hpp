#pragma once

#include <lockstep/rules/monomino.hpp>

#include "impl/monomino/game_state.hpp"

#include <array>
#include <cstddef>
#include <span>

// Each move waits for the one before it, so one game leaves most of a CPU idle. But boards forget
// their past, after about 15 random blocks. So a game is cut into stretches that are played side by
// side, each from a guess: empty boards, warmed up on the blocks before it.
//
//   blocks    w w|a a a a a a|b b b b b b|c c c c c c|t      the tail t is played alone
//   guess a   . .|a a a a a a
//   guess b               . .|b b b b b b
//   guess c                           . .|c c c c c c
//
// A guess is used only from where it has met the true boards, so the answer never depends on it.

namespace lockstep::monomino::impl {

inline constexpr std::size_t warm_up_blocks = 32;
// In a shorter game, the warm-up costs more than the stretches save.
inline constexpr std::size_t long_game = 320;
// A guess that is still wrong after this many blocks is on a cycle of its own, and is given up.
inline constexpr std::size_t patience = 64;

template <class State, class Apply>
State play_in_order(State game, std::span<const Block> blocks, Apply apply) {
    for (const Block block : blocks) apply(game, block);
    return game;
}

// Plays `stretch` on `game`, given a guess that went from `start` to `end`.
template <class State, class Apply>
void join(State& game, std::span<const Block> stretch, State start, const State& end, Apply apply) {
    std::size_t played = 0;
    for (; played < stretch.size() && played < patience; ++played) {
        if (game.has_boards_of(start)) {
            const int score = game.score + end.score - start.score;
            game = end;
            game.score = score;
            return;
        }
        apply(game, stretch[played]);
        apply(start, stretch[played]);
    }
    game = play_in_order(game, stretch.subspan(played), apply);
}

// `apply(state, block)` plays one block. `side_by_side(first, stride, count, states)` plays `count`
// blocks on each of the states, from `first + i * stride` on state i, and may read one block more.
// There must be more blocks than the warm-up takes.
template <std::size_t Stretches, class State = GameState, class Apply, class SideBySide>
State play_in_stretches(std::span<const Block> blocks, Apply apply, SideBySide side_by_side) {
    const std::size_t length = (blocks.size() - warm_up_blocks - 1) / Stretches;
    std::array<State, Stretches> starts{};
    side_by_side(blocks.data(), length, warm_up_blocks, starts.data());
    blocks = blocks.subspan(warm_up_blocks);
    std::array<State, Stretches> ends = starts;
    side_by_side(blocks.data(), length, length, ends.data());
    State game = starts[0];  // no guess: the game does begin on empty boards
    for (std::size_t i = 0; i < Stretches; ++i, blocks = blocks.subspan(length)) {
        join(game, blocks.first(length), starts[i], ends[i], apply);
    }
    return play_in_order(game, blocks, apply);
}

}  // namespace lockstep::monomino::impl
