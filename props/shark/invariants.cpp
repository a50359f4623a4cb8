#include "props/shark/cells.hpp"
#include "props/shark/grids.hpp"
#include "props/shark/parts.hpp"
#include "props/shark/survey.hpp"

#include <algorithm>

namespace lockstep::shark {
namespace {

using RoundStep = Step<Rules>;

bool is_gravity(Phase phase) { return phase == Phase::fell || phase == Phase::fell_again; }

int count_of(const Grid& grid, Cell kind) {
    return count_cells(grid, [kind](Cell cell) { return cell == kind; });
}

// The sum of `term(was, is)` over the cells.
template <class Term>
int sum_changes(const RoundStep& step, Term term) {
    return sum_cells(step.after.grid.size(), [was = step.before.grid[0], is = step.after.grid[0],
                                              term](int i) { return term(was[i], is[i]); });
}

int changed_cells(const RoundStep& step) { return sum_changes(step, std::not_equal_to()); }

Reason conservation(const RoundStep& step) {
    if (step.after.phase == Phase::removed) {
        // What a removal empties counts as cleared; it may do nothing else.
        const auto appears = [](Cell was, Cell is) { return is != (is == empty ? empty : was); };
        if (sum_changes(step, appears) == 0) return {};
        return "a block appeared or changed during the removal";
    }
    for (Cell kind = black; kind <= max_colours; ++kind) {
        const auto gain = [kind](Cell was, Cell is) { return int{is == kind} - int{was == kind}; };
        if (sum_changes(step, gain) == 0) continue;
        return "there were " + std::to_string(count_of(step.before.grid, kind)) +
               " blocks of kind " + std::to_string(kind) + ", and now there are " +
               std::to_string(count_of(step.after.grid, kind));
    }
    return {};
}

Reason gravity_stability(const RoundStep& step) {
    if (!is_gravity(step.after.phase)) return {};
    const Grid& grid = step.after.grid;
    // Two runs of sixteen cover a row, and are vectorised.
    std::array<std::uint8_t, 16> loose{};
    for (int row = 0; row + 1 < grid.size(); ++row) {
        for (const std::size_t first : {std::size_t{0}, max_size - loose.size()}) {
            const Cell* const cells = grid[row] + first;
            for (std::size_t i = 0; i < loose.size(); ++i) {
                loose[i] |=
                    std::uint8_t{cells[i] >= rainbow} & std::uint8_t{cells[i + max_size] == empty};
            }
        }
    }
    if (loose == decltype(loose){}) return {};
    return "a block could fall further";
}

Reason score_arithmetic(const RoundStep& step) {
    const int removed = step.after.phase == Phase::removed ? changed_cells(step) : 0;
    const int gained = step.after.score - step.before.score;
    if (gained == removed * removed) return {};
    return std::to_string(removed) + " cells were removed for " + std::to_string(gained) +
           " points";
}

Reason black_moves_only_by_the_turn(const RoundStep& step) {
    const auto differs = [](Cell was, Cell is) { return (was == black) != (is == black); };
    if (step.after.phase != Phase::turned) {
        if (sum_changes(step, differs) == 0) return {};
        return "a black block moved without a turn";
    }
    const int last = step.after.grid.size() - 1;
    unsigned misplaced = 0;
    each_position(last + 1, [&](Position at) {
        misplaced |=
            differs(step.before.grid[at], step.after.grid[last - at.column][at.row]) ? 1U : 0U;
    });
    if (misplaced == 0) return {};
    return "a black block is not where a counter-clockwise turn puts it";
}

// A column's blocks from the top down, as the digits of an octal number.
std::uint64_t order_in(const Grid& grid, int column) {
    std::uint64_t order = 0;
    for (int row = 0; row < grid.size(); ++row) {
        const auto digit = static_cast<std::uint8_t>(grid[row][column] - empty);
        order = order << (digit == 0 ? 0 : 3) | digit;
    }
    return order;
}

Reason gravity_keeps_order(const RoundStep& step) {
    if (!is_gravity(step.after.phase)) return {};
    const Grid& was = step.before.grid;
    const Grid& is = step.after.grid;
    // By column. Those past the twentieth only round the loop up to whole vectors.
    std::array<std::uint8_t, 32> changes{};
    for (int row = 0; row < max_size; ++row) {
        for (std::size_t i = 0; i < changes.size(); ++i) {
            changes[i] |= static_cast<std::uint8_t>(was[row][i] ^ is[row][i]);
        }
    }
    for (int column = 0; column < max_size; ++column) {
        if (changes[static_cast<std::size_t>(column)] == 0) continue;
        if (order_in(was, column) == order_in(is, column)) continue;
        return "a column's blocks are not the same ones in the same order";
    }
    return {};
}

// The blocks that a removal took, alone in a grid, and the first of them that has a colour.
struct Removal {
    Grid blocks;
    std::optional<Position> anchor;

    explicit Removal(const RoundStep& step) : blocks(step.before.grid) {
        Cell* const cells = blocks[0];
        const Cell* const left = step.after.grid[0];
        constexpr int all = max_size * max_size;
        for (int i = 0; i < all; ++i) cells[i] = left[i] == empty ? cells[i] : empty;
        const auto first = static_cast<int>(
            std::find_if(cells, cells + all, [](Cell cell) { return cell > rainbow; }) - cells);
        if (first < all) anchor = Position{first / max_size, first % max_size};
    }
};

Reason removes_a_group(const RoundStep& step) {
    if (step.after.phase != Phase::removed) return {};
    const Removal removal(step);
    if (!removal.anchor) return "no coloured block was removed";
    const int removed = changed_cells(step);
    if (removed < 2) return "a single block was removed";
    if (component_at(removal.blocks, *removal.anchor).size != removed) {
        return "the removed blocks are not connected, or not of one colour";
    }
    if (component_at(step.before.grid, *removal.anchor).size != removed) {
        return "part of the group was left behind";
    }
    return {};
}

Reason removes_the_best_group(const RoundStep& step) {
    if (step.after.phase != Phase::removed) return {};
    const Removal removal(step);
    if (!removal.anchor) return {};  // removes_a_group reports that
    const Rank removed = component_at(removal.blocks, *removal.anchor);
    const Rank best = best_or(step.before.grid, removed);
    if (best == removed) return {};
    return "it is outranked by the group of " + std::to_string(best.size) + " anchored at row " +
           std::to_string(best.anchor_row) + ", column " + std::to_string(best.anchor_column);
}

Reason ends_without_groups(const RoundStep& step) {
    if (step.after.phase == Phase::ended) {
        if (has_group(step.after.grid)) return "a group is left";
    } else if (step.after.phase == Phase::removed) {
        if (!has_group(step.before.grid)) return "the game went on without a group";
    }
    return {};
}

}  // namespace

void add_invariants(Game<Rules>& game) {
    game.invariant("block-conservation", conservation);
    game.invariant("gravity-stability", gravity_stability);
    game.invariant("score-arithmetic", score_arithmetic);
    game.invariant("black-moves-only-by-turn", black_moves_only_by_the_turn);
    game.invariant("column-order", gravity_keeps_order);
    game.invariant("removes-a-group", removes_a_group);
    game.invariant("removes-the-best-group", removes_the_best_group);
    game.invariant("ends-without-groups", ends_without_groups);
}

}  // namespace lockstep::shark
