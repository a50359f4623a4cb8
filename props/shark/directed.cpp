#include "props/shark/grids.hpp"
#include "props/shark/parts.hpp"
#include "props/shark/survey.hpp"

// Grids built to reach what random cells seldom do.

namespace lockstep::shark {
namespace {

// Breaks up the leading group until the first round is a tie at the wanted level. The rest of the
// grid stays lively, so that the choice goes on to change the score.
Case tie_case(Random& random, std::uint64_t ordinal) {
    constexpr std::array levels = {Decider::rainbows, Decider::row, Decider::column};
    const int size = random.between(3, 8);
    const int colours = random.between(2, max_colours);
    Case input = make_case(size, colours, [&](Position) { return any_cell(random, colours); });
    for (int attempt = 0; attempt < 60; ++attempt) {
        const Survey found = survey(input.grid);
        if (found.decided_by() == levels[ordinal % levels.size()]) break;
        const Position at = random.one_in(2)
                                ? Position{found.best.anchor_row, found.best.anchor_column}
                                : any_position(random, size);
        input.grid[at] = any_cell(random, colours);
    }
    return input;
}

// Two large groups, at the top and at the bottom, that tie in size or differ by one cell. Random
// ties are between small groups, which any counter or packed sort key can hold.
Case duel_case(Random& random, std::uint64_t ordinal) {
    constexpr int cells = max_size * max_size;
    const int size = ordinal % 8 < 4 ? random.between(130, 170) : random.between(30, 130);
    // A group's inner edge has no rainbows, which would join it to its neighbours.
    const int many = random.between(size - max_size - 8, size - max_size - 1);
    const int few = random.between(0, random.one_in(2) ? 8 : many);
    // The bottom one wins by rainbows, loses by size, loses by rainbows, or wins by its anchor.
    const std::array<int, 2> sizes = {size + (ordinal % 4 == 1 ? 1 : 0), size};
    const std::array<int, 2> rainbows = {ordinal % 4 == 2 ? many : few,
                                         ordinal % 4 < 2 ? many : few};
    return make_case(max_size, max_colours, [&](Position at) -> int {
        const int index = at.row * max_size + at.column;
        const std::size_t half = index < cells / 2 ? 0 : 1;
        const int depth = half == 0 ? index : cells - 1 - index;
        if (depth < rainbows[half]) return rainbow;
        if (depth < sizes[half]) return 1 + static_cast<int>(half);
        return random.one_in(6) ? black : random.between(3, max_colours);
    });
}

// Wandering trails of rainbows, each of which touches several colours.
Case shared_rainbow_case(Random& random) {
    const int size = random.size(3, max_size);
    const int colours = random.between(2, max_colours);
    Case input = make_case(size, colours, [&](Position) {
        return random.one_in(8) ? black : random.between(1, colours);
    });
    for (int trails = random.between(1, size); trails > 0; --trails) {
        Position at = any_position(random, size);
        for (int length = random.between(1, size); length > 0 && input.grid.contains(at);
             --length) {
            input.grid[at] = rainbow;
            int& coordinate = random.one_in(2) ? at.row : at.column;
            coordinate += random.pick({-1, 1});
        }
    }
    return input;
}

bool on_snake(Position at, int size) {
    return at.row % 2 == 0 || at.column == (at.row % 4 == 1 ? size - 1 : 0);
}

// Every second ring, each cut open below its top left corner and bridged there to the next.
bool on_spiral(Position at, int size) {
    const int ring = std::min({at.row, at.column, size - 1 - at.row, size - 1 - at.column});
    const bool at_opening = at.column == ring && at.row == ring + 1;
    return (ring % 2 == 0) != at_opening;
}

// One thin group that crosses every row and column, and so every word boundary of a bitboard.
Case winding_case(Random& random, std::uint64_t ordinal) {
    const int size = random.one_in(2) ? max_size : random.between(5, max_size);
    const auto on_path = ordinal % 2 == 0 ? on_snake : on_spiral;
    const bool transposed = random.one_in(2);
    const bool flipped = random.one_in(2);
    const auto rainbow_spacing = random.pick<std::size_t>({2, 8, 1000});
    const bool walled = random.one_in(2);
    return make_case(size, max_colours, [&](Position at) -> int {
        if (flipped) at.row = size - 1 - at.row;
        if (transposed) std::swap(at.row, at.column);
        if (on_path(at, size)) return random.one_in(rainbow_spacing) ? rainbow : 1;
        return walled ? black : random.between(2, max_colours);
    });
}

// Black ledges, level and upright, on which blocks pile up whichever way the grid has turned.
Case shelf_case(Random& random) {
    Case input = swarm_case(random, random.size(4, max_size));
    const int size = input.grid.size();
    for (int shelves = random.between(1, size); shelves > 0; --shelves) {
        Position at = any_position(random, size);
        int& coordinate = random.one_in(2) ? at.row : at.column;
        for (int length = random.between(2, size); length > 0 && coordinate < size; --length) {
            input.grid[at] = black;
            ++coordinate;
        }
    }
    return input;
}

}  // namespace

void add_directed_generators(Game<Rules>& game) {
    game.generator("ties", tie_case, {.weight = 84, .focus = Focus::rare});
    game.generator("large-ties", duel_case, {.weight = 18, .focus = Focus::rare});
    game.generator("shared-rainbows", shared_rainbow_case, {.weight = 36, .focus = Focus::rare});
    game.generator("snakes-and-spirals", winding_case, {.weight = 18, .focus = Focus::rare});
    game.generator("black-shelves", shelf_case, {.weight = 36, .focus = Focus::rare});
}

}  // namespace lockstep::shark
