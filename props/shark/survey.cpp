#include "props/shark/survey.hpp"

#include "props/shark/cells.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <utility>

namespace lockstep::shark {
namespace {

// A copy of the grid with a rim of empty cells, from which each search erases what it reaches.
// It runs on every round of a campaign, so the search has no branch that depends on a cell.
class Scratch {
public:
    static constexpr std::size_t stride = 32;

    explicit Scratch(const Grid& grid) {
        const auto rows = static_cast<std::size_t>(grid.size());
        std::memset(cells_.data(), empty, (rows + 3) * stride);
        for (int row = 0; row < grid.size(); ++row) {
            std::memcpy(&cells_[index({row, 0})], grid[row], max_size);
        }
    }

    static std::size_t index(Position at) {
        return static_cast<std::size_t>(at.row + 1) * stride +
               static_cast<std::size_t>(at.column + 1);
    }

    // A bit for each coloured cell of the row that no search has reached, and that has a neighbour
    // with which to form a group.
    std::uint32_t anchors_in(int row) const {
        constexpr auto down = static_cast<std::ptrdiff_t>(stride);
        std::array<std::uint8_t, stride> flags;
        for (std::size_t i = 0; i < stride; ++i) {
            const Cell* const cell = &cells_[index({row, 0}) + i];
            const auto joins = [&](std::ptrdiff_t step) {
                return static_cast<unsigned>(cell[step] == *cell) |
                       static_cast<unsigned>(cell[step] == rainbow);
            };
            flags[i] =
                static_cast<std::uint8_t>(static_cast<unsigned>(*cell > rainbow) &
                                          (joins(1) | joins(-1) | joins(down) | joins(-down)));
        }
        std::uint32_t bits = 0;
#pragma GCC unroll 3
        for (std::size_t i = 0; i < max_size; i += 8) {
            std::uint64_t eight = 0;
            std::memcpy(&eight, &flags[i], sizeof eight);
            // The multiplication gathers the lowest bit of each byte in the top byte.
            bits |= static_cast<std::uint32_t>(eight * 0x0102040810204080 >> 56) << i;
        }
        return bits & ((1U << max_size) - 1);
    }

    bool is_coloured(Position at) const { return cells_[index(at)] > rainbow; }

    // Erases the component's coloured cells. Its rainbows stay, for other colours.
    Rank take(Position anchor) {
        const std::size_t start = index(anchor);
        const Cell colour = std::exchange(cells_[start], empty);
        queue_[0] = static_cast<std::uint16_t>(start);
        std::size_t size = 1;
        std::size_t rainbows = 0;
        for (std::size_t next = 0; next < size; ++next) {
            const std::size_t here = queue_[next];
            const auto visit = [&](std::size_t at) {
                const Cell cell = cells_[at];
                const auto is_rainbow = static_cast<std::size_t>(cell == rainbow);
                const std::size_t joins = static_cast<std::size_t>(cell == colour) | is_rainbow;
                queue_[size] = rainbows_[rainbows] = static_cast<std::uint16_t>(at);
                size += joins;
                rainbows += is_rainbow;
                cells_[at] = static_cast<Cell>(cell + (empty - cell) * static_cast<int>(joins));
            };
            visit(here - stride);
            visit(here - 1);
            visit(here + 1);
            visit(here + stride);
        }
        for (std::size_t i = 0; i < rainbows; ++i) cells_[rainbows_[i]] = rainbow;
        return {static_cast<int>(size), static_cast<int>(rainbows), anchor.row, anchor.column};
    }

private:
    std::array<Cell, (max_size + 3) * stride> cells_;
    std::array<std::uint16_t, max_size * max_size + 1> queue_;
    std::array<std::uint16_t, max_size * max_size + 1> rainbows_;
};

}  // namespace

Decider Survey::decided_by() const {
    if (groups == 0) return Decider::no_group;
    if (best.size != second.size) return Decider::size;
    if (best.rainbows != second.rainbows) return Decider::rainbows;
    return best.anchor_row != second.anchor_row ? Decider::row : Decider::column;
}

Survey survey(const Grid& grid) {
    Scratch scratch(grid);
    Survey found;
    found.components = count_cells(grid, [](Cell cell) { return cell > rainbow; });
    for (int row = 0; row < grid.size(); ++row) {
        for (std::uint32_t left = scratch.anchors_in(row); left != 0; left &= left - 1) {
            const Position at{row, std::countr_zero(left)};
            if (!scratch.is_coloured(at)) continue;
            const Rank group = scratch.take(at);
            ++found.groups;
            found.components -= group.size - group.rainbows - 1;
            if (group.size < found.second.size) continue;
            found.second = std::max(found.second, std::min(group, found.best));
            found.best = std::max(found.best, group);
        }
    }
    return found;
}

bool has_group(const Grid& grid) {
    const Scratch scratch(grid);
    // From the floor up, where the blocks lie.
    for (int row = grid.size() - 1; row >= 0; --row) {
        if (scratch.anchors_in(row) != 0) return true;
    }
    return false;
}

Rank component_at(const Grid& grid, Position anchor) { return Scratch(grid).take(anchor); }

// A column keeps its order, so its top block before the fall is its top block after it, and so on.
int longest_fall(const Grid& before, const Grid& after) {
    int longest = 0;
    for (int column = 0; column < before.size(); ++column) {
        int to = 0;
        for (int from = 0; from < before.size(); ++from) {
            if (before[from][column] == empty) continue;
            while (to < after.size() && after[to][column] == empty) ++to;
            longest = std::max(longest, to++ - from);
        }
    }
    return longest;
}

}  // namespace lockstep::shark
