#include "lockstep/src/shrink/drawn_lists.hpp"
#include "lockstep/src/shrink/shrink_passes.hpp"

#include <algorithm>
#include <map>
#include <utility>

namespace lockstep::detail::choice_edits {
namespace {

// In all but a rectangle, one length gives both the rows and the columns. The triangles hold a cell
// for each pair of nodes of a graph.
enum class Outline : std::uint8_t { rectangle, square, lower_triangle, upper_triangle };

// A guess at how cells lie among the choices, row after row.
struct DrawnGrid {
    Outline outline;
    std::size_t length;  // the position of the choice that gives the columns
    std::size_t rows;
    std::size_t columns;
    std::size_t cell;  // draws in each
    std::size_t begin = 0;

    bool is_triangle() const { return outline > Outline::square; }
    std::size_t end() const {
        return begin + cell * (is_triangle() ? rows * (rows - 1) / 2 : rows * columns);
    }
    // Not for a triangle.
    std::size_t at(std::size_t row, std::size_t column) const {
        return begin + (row * columns + column) * cell;
    }
    bool has(std::size_t row, std::size_t column) const {
        return !is_triangle() || (outline == Outline::lower_triangle ? column < row : column > row);
    }
};

// Deletes `count` columns, and as many rows unless it is a rectangle.
bool cut_grid(Driver& driver, DrawnGrid& grid, std::size_t row, std::size_t column,
              std::size_t count) {
    if (grid.end() > driver.size()) return false;
    if (!driver[grid.length].allows(driver[grid.length].value - count)) return false;
    const bool cuts_rows = grid.outline != Outline::rectangle;
    Values values = slice(driver.values(), 0, grid.begin);
    values[grid.length] -= count;
    std::size_t next = grid.begin;
    for (std::size_t y = 0; y < grid.rows; ++y) {
        for (std::size_t x = 0; x < grid.columns; ++x) {
            // An index before the cut wraps round to a huge one.
            const bool is_cut = x - column < count || (cuts_rows && y - row < count);
            for (std::size_t i = 0; grid.has(y, x) && i < grid.cell; ++i, ++next) {
                if (!is_cut) values.push_back(driver[next].value);
            }
        }
    }
    // Later draws may be places on the grid, which move with their cells.
    Values moved = values;
    for (; next < driver.size(); ++next) {
        const Choice& choice = driver[next];
        const bool moves = choice.high - choice.low + 1 == grid.columns &&
                           choice.value - choice.low >= column + count;
        values.push_back(choice.value);
        moved.push_back(moves ? choice.value - count : choice.value);
    }
    if (!driver.attempt(values) && !driver.attempt(moved)) return false;
    grid.columns -= count;
    if (cuts_rows) grid.rows -= count;
    return true;
}

// The rows, or the columns, that differ from the one before. Deleting another gives nothing new.
std::vector<std::size_t> distinct_lines(const Driver& driver, const DrawnGrid& grid, bool of_rows) {
    std::vector<std::size_t> lines = {0};
    const std::size_t back = of_rows ? grid.columns * grid.cell : grid.cell;
    for (std::size_t line = 1; line < grid.columns; ++line) {
        bool differs = false;
        for (std::size_t i = 0; i < grid.columns * grid.cell; ++i) {
            const std::size_t place =
                (of_rows ? grid.at(line, i / grid.cell) : grid.at(i / grid.cell, line)) +
                i % grid.cell;
            differs = differs || driver[place].value != driver[place - back].value;
        }
        if (differs) lines.push_back(line);
    }
    return lines;
}

// On a board, the row that can go need not have the number of the column that can.
bool cut_off_diagonal(Driver& driver, DrawnGrid& grid) {
    if (grid.columns == 0 || grid.end() > driver.size()) return false;
    const auto rows = distinct_lines(driver, grid, true);
    const auto columns = distinct_lines(driver, grid, false);
    constexpr std::size_t most_crossings = 400;
    if (rows.size() * columns.size() > most_crossings) return false;
    for (const std::size_t row : rows) {
        for (const std::size_t column : columns) {
            std::size_t count = 1;
            while (std::max(row, column) + count <= grid.columns &&
                   cut_grid(driver, grid, row, column, count)) {
                count *= 2;
            }
            if (count > 1) return true;
        }
    }
    return false;
}

// The shapes that would lose `lost` draws when the length goes down by one.
std::vector<DrawnGrid> grid_shapes(std::size_t length, std::size_t value, std::size_t lost) {
    constexpr std::size_t widest_cell = 4;
    std::vector<DrawnGrid> shapes;
    const auto add = [&](Outline outline, std::size_t side, std::size_t cells_lost) {
        if (side < 2 || lost % cells_lost != 0) return;
        const std::size_t rows = outline == Outline::rectangle ? cells_lost : side;
        shapes.push_back({outline, length, rows, side, lost / cells_lost});
    };
    // The side may be written as 1 + below(n).
    for (const std::size_t side : {value, value + 1, value + 2}) {
        add(Outline::square, side, 2 * side - 1);
    }
    for (const std::size_t side : {value, value + 1}) {
        for (std::size_t cell = 1; cell <= widest_cell && cell < lost; ++cell) {
            if (lost % cell == 0) add(Outline::rectangle, side, lost / cell);
        }
        add(Outline::lower_triangle, side, side - 1);
        add(Outline::upper_triangle, side, side - 1);
    }
    return shapes;
}

// Cells start soon after the length, or end the case. Of those places, these are the ones where
// each row draws alike.
std::vector<DrawnGrid> grid_placings(const Driver& driver, DrawnGrid grid) {
    constexpr std::size_t longest_header = 6;
    std::vector<DrawnGrid> placings;
    const std::size_t stretch = grid.is_triangle() ? driver.size() : grid.columns * grid.cell;
    for (grid.begin = grid.length + 1; grid.end() <= driver.size(); ++grid.begin) {
        bool is_regular = grid.end() == driver.size() || grid.begin <= grid.length + longest_header;
        for (std::size_t i = 0; is_regular && grid.begin + i < grid.end(); ++i) {
            const std::size_t first = i - i % stretch + i % grid.cell;
            is_regular = are_alike(driver[grid.begin + i], driver[grid.begin + first]);
        }
        if (is_regular) placings.push_back(grid);
    }
    return placings;
}

void cut_grids_after(Driver& driver, std::size_t length) {
    const auto start = driver.best();
    Values values = start->values();
    const auto value = static_cast<std::size_t>(values[length]--);
    const std::size_t drawn = driver.probe(values)->choices.size();
    if (driver.best() != start || drawn >= values.size()) return;
    for (const DrawnGrid& shape : grid_shapes(length, value, values.size() - drawn)) {
        for (DrawnGrid grid : grid_placings(driver, shape)) {
            try_halves(0, grid.columns, [&](std::size_t begin, std::size_t end) {
                return cut_grid(driver, grid, begin, begin, end - begin);
            });
            bool goes_on = grid.outline == Outline::square;
            while (goes_on) goes_on = cut_off_diagonal(driver, grid);
            if (driver.best() != start) return;
        }
    }
}

// Lists of one length, and perhaps the choice that gave it.
struct ParallelLists {
    std::vector<DrawnList> lists;
    std::optional<std::size_t> length;
};

// By their lengths: first those that lie equally deep in other lists, and then all.
std::vector<ParallelLists> parallel_lists(const Driver& driver) {
    std::map<std::pair<std::size_t, std::size_t>, std::vector<DrawnList>> groups;
    Positions ends;  // of the lists that hold the one in hand
    for (const DrawnList& list : marked_lists(driver)) {
        while (!ends.empty() && ends.back() <= list.cuts.front().position) ends.pop_back();
        groups[{list.parts(), ends.size()}].push_back(list);
        groups[{list.parts(), SIZE_MAX}].push_back(list);
        ends.push_back(list.cuts.back().position);
    }
    std::vector<ParallelLists> found;
    for (const auto& [key, lists] : groups) {
        if (lists.size() < 2) continue;
        std::optional<std::size_t> length;
        for (std::size_t i = 0; lists.back().spare == 0 && i < lists[0].cuts[0].position; ++i) {
            if (can_lower(driver[i]) && driver[i].value == key.first) length = i;
        }
        if (length || lists.back().spare > 0) found.push_back({lists, length});
    }
    return found;
}

// Deletes the same items from each.
void cut_parallel_lists(Driver& driver, const ParallelLists& group) {
    const Values start = driver.values();
    std::vector<bool> deleted(start.size());
    std::size_t items_deleted = 0;
    const auto deletes = [&](std::size_t begin, std::size_t end) {
        std::vector<bool> gone = deleted;
        for (const DrawnList& list : group.lists) {
            for (auto i = list.cuts[begin].position; i < list.cuts[end].position; ++i)
                gone[i] = true;
        }
        Values values;
        for (std::size_t i = 0; i < start.size(); ++i) {
            const std::size_t less = i == group.length ? items_deleted + end - begin : 0;
            if (!gone[i]) values.push_back(start[i] - less);
        }
        if (!driver.attempt(values)) return false;
        deleted = gone;
        items_deleted += end - begin;
        return true;
    };
    try_halves(0, group.lists[0].parts(), deletes, short_patience);
}

}  // namespace

// Lists that must stay as long as each other, such as two equal strings or the rows of a matrix.
void delete_in_parallel(Driver& driver) {
    const auto start = driver.best();
    for (const ParallelLists& group : parallel_lists(driver)) {
        if (driver.best() == start) cut_parallel_lists(driver, group);
    }
}

// One length that governs several loops: the columns of a grid, two arrays side by side, or an n×n
// board or a graph's pairs of nodes, whose row and column must go together.
void delete_columns(Driver& driver) {
    constexpr int most_lengths = 32;
    int lengths = 0;
    for (std::size_t i = 0; i < driver.size() && lengths < most_lengths; ++i) {
        if (!could_be_length(driver, i)) continue;
        ++lengths;
        cut_grids_after(driver, i);
    }
}

}  // namespace lockstep::detail::choice_edits
