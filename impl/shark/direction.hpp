#pragma once

#include <cstdint>

// The grid never turns; the player walks round it. Compass points belong to the grid as it was
// given, with row 0 in the north and column 0 in the west. "Down" is wherever gravity points now.

namespace lockstep::shark::impl {

// In the order in which they become "down".
enum class Direction : std::uint8_t { south, west, north, east };
using enum Direction;

// What is down after a counter-clockwise turn. Before the turn, it is the player's left.
template <Direction D>
inline constexpr Direction turned = static_cast<Direction>((static_cast<int>(D) + 1) % 4);

template <Direction D>
inline constexpr Direction opposite = turned<turned<D>>;

template <Direction D>
inline constexpr bool vertical = D == south || D == north;

// Whether row or column numbers grow that way.
template <Direction D>
inline constexpr bool ascending = D == south || D == east;

// The four directions as the player sees them.
template <Direction Down>
struct View {
    static constexpr Direction down = Down;
    static constexpr Direction left = turned<Down>;
    static constexpr Direction up = opposite<Down>;
    static constexpr Direction right = opposite<left>;
};

// Calls `function(View<down>())`, for a direction that is known only at run time.
template <class Function>
auto with_view(Direction down, Function function) {
    switch (down) {
        case south: return function(View<south>());
        case west: return function(View<west>());
        case north: return function(View<north>());
        default: return function(View<east>());
    }
}

}  // namespace lockstep::shark::impl
