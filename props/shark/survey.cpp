#include "props/shark/survey.hpp"

#include "props/shark/cells.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <span>
#include <utility>

namespace lockstep::shark {
namespace {

using Cells [[gnu::vector_size(16)]] = Cell;  // a comparison gives -1 where it holds

Cells load(const Cell* first) {
    Cells cells;
    std::memcpy(&cells, first, sizeof cells);
    return cells;
}

// A bit for each cell that is -1.
std::uint64_t bits_of(Cells flags) {
    const auto [low, high] = std::bit_cast<std::array<std::uint64_t, 2>>(flags & 1);
    // The multiplication gathers the lowest bit of each byte in the top byte.
    constexpr std::uint64_t gather = 0x0102040810204080;
    return low * gather >> 56 | high * gather >> 56 << 8;
}

// A copy of the grid with a rim of empty cells, from which each search erases what it reaches.
// It runs on every round of a campaign, so the search has no branch that depends on a cell.
class Scratch {
public:
    explicit Scratch(const Grid& grid) : end_(index({grid.size(), 0})) {
        std::memset(cells_.data(), empty, end_ + margin);
        for (int row = 0; row < grid.size(); ++row) {
            std::memcpy(&cells_[index({row, 0})], grid[row], max_size);
        }
    }

    bool has_group() const {
        // From the floor up, where the blocks lie.
        for (std::size_t end = end_; end > margin; end -= width) {
            const Cell* const cell = &cells_[end - width];
            if (bits_of((load(cell) > rainbow) &
                        ((alike_around(cell) != 0) | touch_rainbows(cell))) != 0)
                return true;
        }
        return false;
    }

    // Those of `least` cells or more. Five connected cells lie within two steps of one of them, so
    // for a group without rainbows, the neighbours of that cell's neighbours count at least the
    // other four.
    template <class Visit>
    void each_group(int least, Visit visit) {
        std::array<Cell, room> alike;
        std::memset(alike.data(), 0, end_ + margin);
        for (std::size_t at = margin; at < end_; at += width) {
            const Cells counts = -alike_around(&cells_[at]);
            std::memcpy(&alike[at], &counts, width);
        }
        const auto others = static_cast<Cell>(std::clamp(least, 2, 5) - 1);
        std::array<std::uint64_t, room / 64> starts{};
        for (std::size_t at = margin; at < end_; at += width) {
            const Cell* const cell = &cells_[at];
            const Cells near = sum_around([&](std::ptrdiff_t step) {
                return (load(cell + step) == load(cell)) & load(&alike[at] + step);
            });
            starts[at / 64] |=
                bits_of((load(cell) > rainbow) & ((near >= others) | touch_rainbows(cell)))
                << at % 64;
        }
        for (std::size_t first = 0; first < end_; first += 64) {
            for (std::uint64_t left = starts[first / 64]; left != 0; left &= left - 1) {
                const std::size_t at = first + static_cast<std::size_t>(std::countr_zero(left));
                if (cells_[at] == empty) continue;
                const Rank group = take(at);
                // With pairs wanted, every cell of a group is a start, and its anchor comes first.
                if (group.size >= least)
                    visit(least <= 2 ? group : anchored(group, first_coloured(group.size)));
            }
        }
    }

    Rank component_at(Position at) { return take(index(at)); }

private:
    static constexpr std::size_t width = sizeof(Cells);
    static constexpr std::size_t stride = max_size + 1;
    static constexpr std::size_t margin = 3 * width;
    static constexpr std::size_t room = 576;
    static_assert(margin >= stride + width && room >= 2 * margin + max_size * stride);

    static std::size_t index(Position at) {
        return margin + static_cast<std::size_t>(at.row) * stride +
               static_cast<std::size_t>(at.column);
    }

    template <class Term>
    static Cells sum_around(Term term) {
        constexpr auto down = static_cast<std::ptrdiff_t>(stride);
        return term(-down) + term(-1) + term(1) + term(down);
    }

    // Negated, as comparisons are.
    static Cells alike_around(const Cell* cell) {
        return sum_around([&](std::ptrdiff_t step) { return load(cell + step) == load(cell); });
    }

    static Cells touch_rainbows(const Cell* cell) {
        return sum_around([&](std::ptrdiff_t step) { return load(cell + step) == rainbow; }) != 0;
    }

    // Erases the component's coloured cells. Its rainbows stay, for other colours.
    Rank take(std::size_t start) {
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
        return anchored({static_cast<int>(size), static_cast<int>(rainbows)}, start);
    }

    static Rank anchored(Rank group, std::size_t at) {
        return {group.size, group.rainbows, static_cast<int>((at - margin) / stride),
                static_cast<int>((at - margin) % stride)};
    }

    // Of the component that was taken last.
    std::size_t first_coloured(int size) const {
        std::size_t first = room;
        for (const std::size_t at : std::span(queue_).first(static_cast<std::size_t>(size)))
            first = std::min(first, cells_[at] == empty ? at : room);
        return first;
    }

    std::size_t end_;
    std::array<Cell, room> cells_;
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
    Survey found;
    found.components = count_cells(grid, [](Cell cell) { return cell > rainbow; });
    Scratch(grid).each_group(2, [&](const Rank& group) {
        ++found.groups;
        found.components -= group.size - group.rainbows - 1;
        if (group.size < found.second.size) return;
        found.second = std::max(found.second, std::min(group, found.best));
        found.best = std::max(found.best, group);
    });
    return found;
}

Rank best_or(const Grid& grid, Rank rival) {
    Scratch(grid).each_group(rival.size,
                             [&](const Rank& group) { rival = std::max(rival, group); });
    return rival;
}

bool has_group(const Grid& grid) { return Scratch(grid).has_group(); }

Rank component_at(const Grid& grid, Position anchor) { return Scratch(grid).component_at(anchor); }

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
