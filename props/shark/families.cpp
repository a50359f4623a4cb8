#include "props/shark/grids.hpp"
#include "props/shark/parts.hpp"

namespace lockstep::shark {

// A grid's cells are the digits of its index. Five colours include every grid that has fewer.
void add_families(Game<Rules>& game) {
    const auto every_grid = [&](int size, int colours, Depth depth) {
        const auto kinds = static_cast<std::uint64_t>(colours) + 2;
        std::uint64_t count = 1;
        each_position(size, [&](Position) { count *= kinds; });
        const auto member = [=](std::uint64_t index) {
            return make_case(size, colours, [&](Position) {
                return black + static_cast<int>(std::exchange(index, index / kinds) % kinds);
            });
        };
        const std::string side = std::to_string(size);
        game.exhaust(side + "×" + side + " grids of " + std::to_string(colours) + " colours", count,
                     member, depth);
    };
    every_grid(1, max_colours, Depth::always);
    every_grid(2, max_colours, Depth::always);
    every_grid(3, 3, Depth::quick_only);
    every_grid(3, max_colours, Depth::deep_only);
}

}  // namespace lockstep::shark
