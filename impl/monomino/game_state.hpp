#pragma once

#include <cstdint>

namespace lockstep::monomino::impl {

// Plain data, since it reaches the back ends: see impl/instruction_sets.hpp.
struct GameState {
    // By Side, in the engine's own form, in which 0 is the empty board.
    std::uint64_t boards[2] = {};  // NOLINT(modernize-avoid-c-arrays)
    int score = 0;

    bool has_boards_of(const GameState& other) const {
        return boards[0] == other.boards[0] && boards[1] == other.boards[1];
    }
};

}  // namespace lockstep::monomino::impl
