#include <lockstep/random.hpp>

#include "impl/cpu.hpp"
#include "impl/shark/portable.hpp"
#include "props/tests/for_all.hpp"
#include "props/tests/shark_naive.hpp"
#include "props/tests/shark_primitives.hpp"

#include <ostream>

namespace lockstep::shark {

// These print RapidCheck's counterexamples.
void showValue(Position at, std::ostream& out) { out << at.row << ':' << at.column; }

void showValue(const Grid& grid, std::ostream& out) {
    for (int row = 0; row < grid.size(); ++row) {
        out << '\n';
        for (int column = 0; column < grid.size(); ++column)
            out << ".#012345"[grid[row][column] - empty];
    }
}

namespace impl {

void PrintTo(const Primitives& plane, std::ostream* out) { *out << plane.name; }

namespace {

using namespace naive;

// Each grid has its own share of each kind of cell, often none, and half fill the plane's side.
Grid random_grid(Random& random, int side) {
    Grid grid(random.one_in(2) ? side : random.between(1, side));
    std::array<int, max_colours - empty + 1> weights{};
    for (int& weight : weights) weight = random.pick({0, 0, 1, 10, 30});
    weights[random.below(weights.size())] += random.pick({1, 30, 300});
    for (const Position at : where(grid.size(), [](Position) { return true; })) {
        grid[at] = static_cast<Cell>(empty + static_cast<int>(random.weighted(weights)));
    }
    return grid;
}

rc::Seq<Grid> with_one_cell_emptied(const Grid& grid) {
    const Set filled = where(grid.size(), [&](Position at) { return grid[at] != empty; });
    return rc::seq::map(rc::seq::fromContainer(std::vector(filled.begin(), filled.end())),
                        [grid](Position at) {
                            Grid emptier = grid;
                            emptier[at] = empty;
                            return emptier;
                        });
}

Input input_of(const Grid& grid) { return {grid[0], grid.size(), max_colours}; }

// The parts that have a cell of `from`.
Set reached(const std::vector<Set>& parts, const Set& from) {
    Set all;
    for (const Set& part : parts) {
        if (std::ranges::any_of(part, [&](Position at) { return from.contains(at); })) {
            all.insert(part.begin(), part.end());
        }
    }
    return all;
}

class SharkBits : public testing::TestWithParam<Primitives> {
protected:
    const Primitives& plane = GetParam();
    const Grid whole{plane.side};

    Grid any_grid() const {
        return *rc::Gen<Grid>([side = plane.side](rc::Random seed, int /*size*/) {
            Random random(seed.next());
            return rc::shrinkable::shrinkRecur(random_grid(random, side), &with_one_cell_emptied);
        });
    }

    Set any_set() const {
        const Grid grid = any_grid();
        return where(grid.size(), [&](Position at) { return grid[at] > 1; });
    }

    Set some_cells() const {
        Set set = any_set();
        if (set.empty()) set.insert({any_line(), any_line()});
        return set;
    }

    int any_line() const { return *rc::gen::resize(100, rc::gen::inRange(0, plane.side)); }
};

TEST_P(SharkBits, operators_are_those_of_sets) {
    for_all([&] {
        const Set a = any_set();
        const Set b = any_set();
        const auto check = [&](char operation, bool (*keep)(bool, bool)) {
            RC_ASSERT(set_of(plane.combine(bits_of(a), operation, bits_of(b))) ==
                      where(plane.side,
                            [&](Position at) { return keep(a.contains(at), b.contains(at)); }));
        };
        check('&', [](bool in_a, bool in_b) { return in_a && in_b; });
        check('|', [](bool in_a, bool in_b) { return in_a || in_b; });
        check('^', [](bool in_a, bool in_b) { return in_a != in_b; });
        check('-', [](bool in_a, bool in_b) { return in_a && !in_b; });
    });
}

TEST_P(SharkBits, any_and_count_see_every_cell) {
    for_all([&] {
        for (const Set& set : {any_set(), Set{{any_line(), any_line()}}}) {
            RC_ASSERT(plane.any(bits_of(set)) == !set.empty());
            RC_ASSERT(plane.count(bits_of(set)) == static_cast<int>(set.size()));
        }
    });
}

TEST_P(SharkBits, one_cell_is_one_member) {
    for_all([&] {
        const Set set = some_cells();
        const Set one = set_of(plane.one_cell(bits_of(set)));
        RC_ASSERT(one.size() == 1U);
        RC_ASSERT(set.contains(*one.begin()));
    });
}

TEST_P(SharkBits, slide_moves_the_cells_that_stay_on_the_plane) {
    for_all([&] {
        const Set set = any_set();
        for (const Direction way : directions) {
            for (int distance = 1; distance < plane.side; distance *= 2) {
                Set from;
                Set to;
                for (const Position at : set) {
                    if (!whole.contains(moved(at, way, distance))) continue;
                    from.insert(at);
                    to.insert(moved(at, way, distance));
                }
                RC_ASSERT(set_of(plane.slide(bits_of(from), way, distance)) == to);
            }
        }
    });
}

TEST_P(SharkBits, step_never_wraps) {
    for_all([&] {
        const Set set = any_set();
        for (const Direction way : directions) {
            RC_ASSERT(set_of(plane.step(bits_of(set), way)) == where(plane.side, [&](Position at) {
                          return set.contains(moved(at, way, -1));
                      }));
        }
    });
}

TEST_P(SharkBits, line_is_a_whole_row_or_column) {
    for_all([&] {
        const int index = any_line();
        for (const Direction way : directions) {
            RC_ASSERT(set_of(plane.line(index, way)) ==
                      where(plane.side, [&](Position at) { return line_of(at, way) == index; }));
        }
    });
}

TEST_P(SharkBits, farthest_line_and_last_cell_follow_reading_order) {
    for_all([&] {
        const Set set = some_cells();
        for (const Direction down : directions) {
            const Position last = std::ranges::max(set, reading_order(down));
            RC_ASSERT(plane.farthest_line(bits_of(set), down) == line_of(last, down));
            RC_ASSERT(set_of(plane.last_cell(bits_of(set), down)) == Set{last});
        }
    });
}

TEST_P(SharkBits, first_place_orders_sets_by_their_first_cells) {
    for_all([&] {
        const Set a = some_cells();
        const Set b = some_cells();
        for (const Direction down : directions) {
            const auto before = reading_order(down);
            RC_ASSERT((plane.first_place(bits_of(a), down) < plane.first_place(bits_of(b), down)) ==
                      before(std::ranges::min(a, before), std::ranges::min(b, before)));
        }
    });
}

TEST_P(SharkBits, flood_fills_one_part_of_a_region) {
    for_all([&] {
        const Set region = some_cells();
        const Set from = {*rc::gen::elementOf(region)};
        RC_ASSERT(set_of(plane.flood_region(bits_of(region), bits_of(from))) ==
                  reached(parts_of(region), from));
    });
}

TEST_P(SharkBits, flood_keeps_to_one_colour) {
    for_all([&] {
        const Grid grid = any_grid();
        const Set from = {{any_line(), any_line()}};
        Set expected = reached(patches_of_one_colour(grid), from);
        expected.insert(*from.begin());
        RC_ASSERT(set_of(plane.flood_matches(input_of(grid), bits_of(from))) == expected);
    });
}

TEST_P(SharkBits, seeds_mark_exactly_the_parts_that_are_large_enough) {
    for_all([&] {
        const Set region = any_set();
        const std::vector<Set> parts = parts_of(region);
        for (int size = smallest_group; size <= large_group; ++size) {
            Set expected;
            for (const Set& part : parts) {
                const auto [row, column] = *part.begin();
                const Set square = {
                    {row, column}, {row, column + 1}, {row + 1, column}, {row + 1, column + 1}};
                if (std::ssize(part) >= size || part == square)
                    expected.insert(part.begin(), part.end());
            }
            const Set seeds = set_of(plane.seeds(bits_of(region), size));
            RC_ASSERT(std::ranges::includes(region, seeds));
            RC_ASSERT(reached(parts, seeds) == expected);
        }
    });
}

TEST_P(SharkBits, load_and_cells_of_read_every_cell) {
    for_all([&] {
        const Grid grid = any_grid();
        RC_ASSERT(grid_of(plane.load(input_of(grid)), grid.size()) == grid);
        for (int colour = 1; colour <= max_colours; ++colour) {
            RC_ASSERT(set_of(plane.cells_of(input_of(grid), colour)) ==
                      where(grid.size(), [&](Position at) { return grid[at] == colour; }));
        }
    });
}

TEST_P(SharkBits, same_as_neighbour_compares_colours) {
    for_all([&] {
        const Grid grid = any_grid();
        for (const Direction way : directions) {
            const Set expected = where(grid.size(), [&](Position at) {
                const Position next = moved(at, way);
                return grid[at] > rainbow && grid.contains(next) && grid[next] == grid[at];
            });
            RC_ASSERT(set_of(plane.same_as_neighbour(input_of(grid), way)) == expected);
        }
    });
}

TEST_P(SharkBits, anchors_of_small_groups_are_their_first_cells) {
    for_all([&] {
        const Grid grid = any_grid();
        const std::vector<Set> patches = patches_of_one_colour(grid);
        for (const Direction down : directions) {
            Set groups;
            Set anchors;
            for (const Set& patch : patches) {
                if (std::ssize(patch) >= large_group) continue;
                groups.insert(patch.begin(), patch.end());
                anchors.insert(std::ranges::min(patch, reading_order(down)));
            }
            RC_ASSERT(set_of(plane.anchors_of_small(input_of(grid), bits_of(groups), down)) ==
                      anchors);
        }
    });
}

TEST_P(SharkBits, gravity_is_falling_one_cell_at_a_time) {
    for_all([&] {
        const Grid grid = any_grid();
        const Cells open =
            bits_of(where(grid.size(), [&](Position at) { return grid[at] != black; }));
        for (const Direction down : directions) {
            RC_ASSERT(grid_of(plane.settle(input_of(grid), open, down), grid.size()) ==
                      settled(grid, down));
        }
    });
}

std::vector<Primitives> planes_of_this_cpu() {
    std::vector<Primitives> planes = {Wrapped<SmallPlane<Portable>>::named("portable_small"),
                                      Wrapped<WidePlane<Portable>>::named("portable_wide")};
#if LOCKSTEP_HAS_AVX2
    if (lockstep::impl::has_avx2()) planes.insert(planes.end(), {avx2_small, avx2_wide});
#endif
    return planes;
}

INSTANTIATE_TEST_SUITE_P(Planes, SharkBits, testing::ValuesIn(planes_of_this_cpu()),
                         testing::PrintToStringParamName());

}  // namespace
}  // namespace impl
}  // namespace lockstep::shark
