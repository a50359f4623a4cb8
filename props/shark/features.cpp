#include "props/shark/grids.hpp"
#include "props/shark/parts.hpp"
#include "props/shark/survey.hpp"
#include "props/tick.hpp"

namespace lockstep::shark {
namespace {

using Counts = std::span<std::uint64_t>;

bool has_shared_rainbow(const Grid& grid) {
    bool found = false;
    each_position(grid.size(), [&](Position at) {
        if (found || grid[at] != rainbow) return;
        unsigned colours = 0;
        for (const Position step : {Position{-1, 0}, {1, 0}, {0, -1}, {0, 1}}) {
            const Position next{at.row + step.row, at.column + step.column};
            if (grid.contains(next) && grid[next] > rainbow) colours |= 1U << grid[next];
        }
        found = (colours & (colours - 1)) != 0;
    });
    return found;
}

bool has_block_on_shelf(const Grid& grid) {
    bool found = false;
    each_position(grid.size(), [&](Position at) {
        found =
            found || (at.row + 2 < grid.size() && grid[at] >= rainbow &&
                      grid[at.row + 1][at.column] == black && grid[at.row + 2][at.column] == empty);
    });
    return found;
}

// Of the first round only: a survey of every round would cost a campaign as much as the oracle.
void add_opening_features(Game<Rules>& game) {
    const std::vector<std::string> names = {
        "no group at all",    "first choice by size",     "tie broken by rainbows",
        "tie broken by row",  "tie broken by column",     "rainbow shared by colours",
        "200 groups or more", "400 components",           "group of 400 cells",
        "fall of 19 rows",    "block held by a black one"};
    enum : std::uint8_t { shared = 5, many_groups, all_apart, all_one, full_fall, shelf };
    game.features(names, [](const Run<Rules>& run, Counts counts) {
        const Survey found = survey(run.input.grid);
        ++counts[static_cast<std::size_t>(found.decided_by())];
        tick(counts[shared], has_shared_rainbow(run.input.grid));
        tick(counts[many_groups], found.groups >= 200);
        tick(counts[all_apart], found.components == max_size * max_size);
        tick(counts[all_one], found.best.size == max_size * max_size);
        if (run.frames.size() < 2) return;
        tick(counts[full_fall],
             longest_fall(run.frames[0].grid, run.frames[1].grid) == max_size - 1);
        tick(counts[shelf], has_block_on_shelf(run.frames[1].grid));
    });
}

}  // namespace

void add_features(Game<Rules>& game) {
    add_opening_features(game);
    game.features({"N = 1", "N = 20", "100 rounds or more"},
                  [](const Run<Rules>& run, Counts counts) {
                      tick(counts[0], run.input.grid.size() == 1);
                      tick(counts[1], run.input.grid.size() == max_size);
                      tick(counts[2], run.frames.back().round >= 100);
                  });
}

}  // namespace lockstep::shark
