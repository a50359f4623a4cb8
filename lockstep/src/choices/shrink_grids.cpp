#include "lockstep/src/choices/drawn_lists.hpp"
#include "lockstep/src/choices/shrink_passes.hpp"

#include <algorithm>

namespace lockstep::detail::choice_edits {
namespace {

// A guess at how cells lie among the choices, row after row.
struct DrawnGrid {
    std::size_t length;  // the position of the choice that gives the columns
    std::size_t rows;
    std::size_t columns;
    std::size_t cell;        // draws in each
    bool is_square = false;  // that choice gives the rows too
    std::size_t begin = 0;

    std::size_t size() const { return rows * columns * cell; }
    std::size_t at(std::size_t row, std::size_t column) const {
        return begin + (row * columns + column) * cell;
    }
};

// Deletes `count` columns, and as many rows of a square.
bool cut_grid(Driver& driver, DrawnGrid& grid, std::size_t row, std::size_t column,
              std::size_t count) {
    if (grid.begin + grid.size() > driver.size()) return false;
    if (!driver[grid.length].allows(driver[grid.length].value - count)) return false;
    Values values;
    for (std::size_t i = 0; i < driver.size(); ++i) {
        if (i >= grid.begin && i < grid.begin + grid.size()) {
            const std::size_t index = (i - grid.begin) / grid.cell;
            // An index before the cut wraps round to a huge one.
            if (index % grid.columns - column < count) continue;
            if (grid.is_square && index / grid.columns - row < count) continue;
        }
        values.push_back(driver[i].value);
    }
    values[grid.length] -= count;
    if (!driver.attempt(values)) return false;
    grid.columns -= count;
    if (grid.is_square) grid.rows -= count;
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
    if (grid.columns == 0 || grid.begin + grid.size() > driver.size()) return false;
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
    // The side may be written as 1 + below(n).
    for (const std::size_t side : {value, value + 1, value + 2}) {
        const std::size_t cell = lost / (2 * side - 1);
        if (side > 1 && lost % (2 * side - 1) == 0)
            shapes.push_back({length, side, side, cell, true});
    }
    for (const std::size_t side : {value, value + 1}) {
        for (std::size_t cell = 1; cell <= widest_cell && cell < lost; ++cell) {
            if (side > 1 && lost % cell == 0) shapes.push_back({length, lost / cell, side, cell});
        }
    }
    return shapes;
}

// Cells start soon after the length, or end the case. Of those places, these are the ones where
// each row draws alike.
std::vector<DrawnGrid> grid_placings(const Driver& driver, DrawnGrid grid) {
    constexpr std::size_t longest_header = 6;
    std::vector<DrawnGrid> placings;
    for (grid.begin = grid.length + 1; grid.begin + grid.size() <= driver.size(); ++grid.begin) {
        const bool is_last = grid.begin + grid.size() == driver.size();
        const bool follows_header = grid.begin <= grid.length + longest_header;
        bool is_regular = is_last || follows_header;
        for (std::size_t i = 0; is_regular && i < grid.size(); ++i) {
            const std::size_t first = grid.at(i / grid.cell / grid.columns, 0) + i % grid.cell;
            is_regular = are_alike(driver[grid.begin + i], driver[first]);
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
            for (bool goes_on = grid.is_square; goes_on;) goes_on = cut_off_diagonal(driver, grid);
            if (driver.best() != start) return;
        }
    }
}

}  // namespace

// One length that governs several loops: the columns of a grid, two arrays side by side, or an n×n
// board, whose row and column must go together.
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
