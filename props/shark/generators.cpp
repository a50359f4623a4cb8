#include "props/shark/grids.hpp"
#include "props/shark/parts.hpp"

namespace lockstep::shark {
namespace {

// Cells copy a neighbour, so groups are large and ragged.
Case clustered_case(Random& random) {
    Case input = swarm_case(random, random.size(3, max_size));
    const auto patch = random.pick<std::size_t>({2, 3, 6});
    each_position(input.grid.size(), [&](Position at) {
        const Position neighbour =
            random.one_in(2) ? Position{at.row - 1, at.column} : Position{at.row, at.column - 1};
        if (input.grid.contains(neighbour) && !random.one_in(patch)) {
            input.grid[at] = input.grid[neighbour];
        }
    });
    return input;
}

Case uniform_case(Random& random, int size, int colours) {
    return make_case(size, colours, [&](Position) { return any_cell(random, colours); });
}

// Each colour's group holds nearly the whole grid.
Case rainbow_sea(Random& random, int islands) {
    Case input = make_case(max_size, max_colours, [](Position) { return rainbow; });
    for (int i = 0; i < islands; ++i) {
        const Position at = any_position(random, max_size);
        input.grid[at] = static_cast<Cell>(max_colours - i % max_colours);
    }
    return input;
}

// The most telling come first, as `check` may have time for only a few.
Case limit_case(Random& random, std::uint64_t ordinal) {
    const auto all = [&](int size, int cell) {
        return make_case(size, std::max(cell, 1), [&](Position) { return cell; });
    };
    switch (ordinal % 12) {
        case 0: return uniform_case(random, max_size, max_colours);
        case 1: return all(max_size, random.between(1, max_colours));
        case 2:  // as many components as random cells give
            return make_case(max_size, max_colours,
                             [&](Position) { return random.between(1, max_colours); });
        case 3: return rainbow_sea(random, 1);
        case 4: return all(1, any_cell(random, max_colours));
        case 5: return rainbow_sea(random, random.size(max_colours, 100));
        case 6: return all(max_size, ordinal / 12 % 2 == 0 ? rainbow : black);
        case 7:
        case 8: return lattice_case(random, max_size);
        default: return swarm_case(random, max_size);
    }
}

// The size, the number of colours, then a byte for each cell. Missing cells are black.
Case decode(std::span<const std::uint8_t> bytes) {
    std::size_t next = 0;
    const auto choice = [&](int count) { return next < bytes.size() ? bytes[next++] % count : 0; };
    const int size = 1 + choice(max_size);
    const int colours = 1 + choice(max_colours);
    return make_case(size, colours, [&](Position) { return black + choice(colours + 2); });
}

}  // namespace

Case swarm_case(Random& random, int size) {
    const int colours = random.between(1, max_colours);
    std::vector<Cell> bag = {static_cast<Cell>(random.between(1, colours))};
    for (Cell cell = black; cell <= static_cast<Cell>(colours); ++cell) {
        bag.insert(bag.end(), random.pick<std::size_t>({0, 1, 4, 4, 4, 12}), cell);
    }
    return make_case(size, colours, [&](Position) { return random.pick(bag); });
}

Case lattice_case(Random& random, int size) {
    const int period = random.between(1, max_colours + 1);
    const int slope = random.between(0, period - 1);
    const int width = random.pick({1, 1, 2});
    std::array<int, max_colours + 1> palette = {random.pick({1, 0, 0, -1}), 5, 4, 3, 2, 1};
    return make_case(size, max_colours, [&](Position at) {
        return palette[static_cast<std::size_t>((at.row * slope + at.column / width) % period)];
    });
}

void add_generators(Game<Rules>& game) {
    game.generator("small", [](Random& random) { return swarm_case(random, random.between(1, 5)); },
                   {.weight = 96, .focus = Focus::small});
    game.generator("swarm",
                   [](Random& random) { return swarm_case(random, random.size(1, max_size)); },
                   {.weight = 96});
    game.generator("clustered", clustered_case, {.weight = 48});
    game.generator("limits", limit_case, {.weight = 48, .focus = Focus::limits});
    game.generator("uniform",
                   [](Random& random) {
                       const int size = random.between(1, max_size);
                       return uniform_case(random, size, random.between(1, max_colours));
                   },
                   {.weight = 48, .focus = Focus::uniform});
    game.decoder(decode);
}

}  // namespace lockstep::shark
