#pragma once

#include <lockstep/rules/shark.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <numeric>

// Passes over a Grid's storage, in which cell (r, c) has index 20r + c. They take sixteen cells at
// a time, which compilers vectorise, so some empty cells outside the square are tested too.

namespace lockstep::shark {

// The sum of `term(index)` over these rows. Each term is from -1 to 1.
template <class Term>
int sum_cells(int rows, Term term) {
    constexpr int width = 16;
    std::array<std::int8_t, width> sums{};
    for (int start = 0; start < rows * max_size; start += width) {
        for (int i = 0; i < width; ++i) {
            std::int8_t& sum = sums[static_cast<std::size_t>(i)];
            sum = static_cast<std::int8_t>(sum + term(start + i));
        }
    }
    return std::accumulate(sums.begin(), sums.end(), 0);
}

template <class Test>
int count_cells(const Grid& grid, Test test) {
    return sum_cells(grid.size(), [cells = grid[0], test](int i) { return test(cells[i]); });
}

}  // namespace lockstep::shark
