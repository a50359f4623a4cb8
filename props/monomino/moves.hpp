#pragma once

#include <lockstep/rules/monomino.hpp>

#include <cstddef>
#include <cstdint>

// The 11 moves that one board can tell apart: single tiles in lanes 0 to 3, then upright dominoes
// in lanes 0 to 3, then flat ones from lanes 0 to 2.

namespace lockstep::monomino {

using BoardMove = std::uint8_t;
inline constexpr BoardMove board_moves = 11;

constexpr Shape flat_shape(Side side) {
    return side == green ? Shape::horizontal : Shape::vertical;
}

constexpr BoardMove move_on(Side side, Block block) {
    const int posture =
        (block.shape != Shape::single ? 1 : 0) + (block.shape == flat_shape(side) ? 1 : 0);
    return static_cast<BoardMove>(posture * lanes + (side == green ? block.y : block.x));
}

// A block that makes the move on `side`. The other board gets it in `other_lane`, or as near as
// fits.
constexpr Block block_for(Side side, BoardMove move, std::size_t other_lane = 0) {
    const Side other = side == green ? blue : green;
    const int posture = move / lanes;
    const Shape shape = posture == 0 ? Shape::single : flat_shape(posture == 1 ? other : side);
    const auto lane = static_cast<std::uint8_t>(move % lanes);
    const auto across =
        static_cast<std::uint8_t>(posture == 1 && other_lane == lanes - 1 ? lanes - 2 : other_lane);
    return side == green ? Block{shape, across, lane} : Block{shape, lane, across};
}

}  // namespace lockstep::monomino
