#include "oracle/shark.hpp"

#include <tuple>

namespace lockstep::shark::oracle {

Group GroupFinder::search(Position anchor) {
    const Cell colour = grid_[anchor];
    const int last = grid_.size() - 1;
    const std::uint16_t search = ++searches_;
    std::size_t count = 0;
    int rainbows = 0;
    const auto visit = [&](Position at) {
        const Cell cell = grid_[at];
        if ((cell != colour && cell != rainbow) || reached_by_[index(at)] == search) return;
        reached_by_[index(at)] = search;
        members_[count++] = at;
        if (cell == rainbow) ++rainbows;
    };
    visit(anchor);
    for (std::size_t next = 0; next < count; ++next) {
        const auto [row, column] = members_[next];
        if (row > 0) visit({row - 1, column});
        if (row < last) visit({row + 1, column});
        if (column > 0) visit({row, column - 1});
        if (column < last) visit({row, column + 1});
    }
    member_count_ = count;
    return {static_cast<int>(count), rainbows, anchor};
}

bool outranks(const Group& one, const Group& other) {
    return std::tie(one.size, one.rainbows, one.anchor.row, one.anchor.column) >
           std::tie(other.size, other.rainbows, other.anchor.row, other.anchor.column);
}

std::optional<Group> best_group(const Grid& grid) {
    GroupFinder finder(grid);
    std::optional<Group> best;
    // In reading order, the first coloured cell of a group is its anchor.
    for (int row = 0; row < grid.size(); ++row) {
        for (int column = 0; column < grid.size(); ++column) {
            if (grid[row][column] <= rainbow || finder.reached({row, column})) continue;
            const Group group = finder.search({row, column});
            if (group.size >= 2 && (!best || outranks(group, *best))) best = group;
        }
    }
    return best;
}

void remove(Grid& grid, const Group& group) {
    GroupFinder finder(grid);
    finder.search(group.anchor);
    for (const Position member : finder.members()) grid[member] = empty;
}

void apply_gravity(Grid& grid) {
    const int size = grid.size();
    for (int column = 0; column < size; ++column) {
        int resting_row = size - 1;
        for (int row = size - 1; row >= 0; --row) {
            const Cell cell = grid[row][column];
            if (cell == black) {
                resting_row = row - 1;
            } else if (cell != empty) {
                grid[row][column] = empty;
                grid[resting_row--][column] = cell;
            }
        }
    }
}

void turn_counter_clockwise(Grid& grid) {
    const Grid before = grid;
    const int size = grid.size();
    for (int row = 0; row < size; ++row) {
        for (int column = 0; column < size; ++column) {
            grid[size - 1 - column][row] = before[row][column];
        }
    }
}

}  // namespace lockstep::shark::oracle
