#include "oracle/shark.hpp"
#include "props/shark/grids.hpp"
#include "props/shark/parts.hpp"

// Simpler means, in this order: a smaller grid, more black cells, lower cells, fewer colours.

namespace lockstep::shark {
namespace {

shrink::Rows<Cell> rows_of(const Grid& grid) {
    shrink::Rows<Cell> rows;
    rows.reserve(static_cast<std::size_t>(grid.size()));
    for (int row = 0; row < grid.size(); ++row)
        rows.emplace_back(grid[row], grid[row] + grid.size());
    return rows;
}

Candidates<Case> as_cases(const Candidates<shrink::Rows<Cell>>& grids, int colours) {
    return grids.map([colours](const shrink::Rows<Cell>& rows) {
        return make_case(static_cast<int>(rows.size()), colours, [&](Position at) {
            return rows[static_cast<std::size_t>(at.row)][static_cast<std::size_t>(at.column)];
        });
    });
}

// Squares at the corners and the centre, of a quarter, a half and three quarters of the size.
Candidates<Case> windows(const Case& input) {
    const int size = input.grid.size();
    std::vector<Case> cropped;
    for (int quarters = 1; quarters < 4; ++quarters) {
        const int side = size * quarters / 4;
        const int far = size - side;
        if (side < 3 || far < 2) continue;
        for (const Position corner :
             {Position{far, 0}, {far, far}, {0, 0}, {0, far}, {far / 2, far / 2}}) {
            cropped.push_back(make_case(side, input.colours, [&](Position at) {
                return input.grid[corner.row + at.row][corner.column + at.column];
            }));
        }
    }
    return shrink::among(std::move(cropped));
}

// The grid as a later round finds it, with black in place of empty cells. That skips the rounds
// that only led up to the failure, and which any other change would upset.
Candidates<Case> later_rounds(const Case& input) {
    std::vector<Case> starts;
    auto observe = [&](const auto& make_frame) {
        const Frame frame = make_frame();
        if (!Rules::ends_step(frame)) return;
        starts.push_back(make_case(frame.grid.size(), input.colours,
                                   [&](Position at) { return std::max(frame.grid[at], black); }));
    };
    oracle::play(input, observe);
    // By halves, from the last round back to the second.
    std::vector<Case> chosen;
    for (std::size_t played = starts.size(); played > 0; played /= 2)
        chosen.push_back(starts[played - 1]);
    return shrink::among(std::move(chosen));
}

// A row or a column made black.
Candidates<Case> black_lines(const Case& input) {
    const int size = input.grid.size();
    return {2 * static_cast<std::size_t>(size),
            [input, size](std::size_t i) -> std::optional<Case> {
                const auto line = static_cast<int>(i / 2);
                Case simpler = make_case(size, input.colours, [&](Position at) {
                    return (i % 2 == 0 ? at.row : at.column) == line ? black : input.grid[at];
                });
                if (simpler == input) return std::nullopt;
                return simpler;
            }};
}

Candidates<Cell> black_cell(Cell cell) {
    return shrink::among(std::vector<Cell>(cell == black ? 0 : 1, black));
}

Candidates<Cell> lower_cells(Cell cell) {
    std::vector<Cell> lower;
    for (Cell value = rainbow; value < cell; ++value) lower.push_back(value);
    return shrink::among(std::move(lower));
}

// One colour dropped: merged into a lower one, and those above it renumbered.
Candidates<Case> fewer_colours(const Case& input) {
    std::vector<Case> merged;
    for (int dropped = input.colours; dropped > 1; --dropped) {
        for (int kept = 1; kept < dropped; ++kept) {
            merged.push_back(make_case(input.grid.size(), input.colours - 1, [&](Position at) {
                const Cell cell = input.grid[at];
                return cell == dropped ? kept : cell > dropped ? cell - 1 : cell;
            }));
        }
    }
    return shrink::among(std::move(merged));
}

// The last resort: unrelated small grids. Most bugs show on one, though no path of failing grids
// leads there.
Candidates<Case> fresh_small_grids(const Case& input) {
    constexpr std::size_t of_each_size = 2000;
    constexpr int largest = 5;
    const int sizes = std::clamp(input.grid.size() - 2, 0, largest - 1);
    return {static_cast<std::size_t>(sizes) * of_each_size,
            [](std::size_t i) -> std::optional<Case> {
                const int size = 2 + static_cast<int>(i / of_each_size);
                if (size == 2 && i >= of_each_size / 20) return std::nullopt;  // there are few
                Random random(i);
                return swarm_case(random, size);
            }};
}

}  // namespace

void add_shrinkers(Game<Rules>& game) {
    game.shrinker(windows);
    game.shrinker(later_rounds);
    game.shrinker([](const Case& input) {
        return as_cases(shrink::remove_row_and_column(rows_of(input.grid)), input.colours);
    });
    game.shrinker(black_lines);
    game.shrinker(fewer_colours);
    for (const auto simplify : {black_cell, lower_cells}) {
        game.shrinker([simplify](const Case& input) {
            return as_cases(shrink::each_cell(rows_of(input.grid), simplify), input.colours);
        });
    }
    game.shrinker(fresh_small_grids);
}

}  // namespace lockstep::shark
