#include <lockstep/shrink.hpp>

#include <gtest/gtest.h>

#include <climits>
#include <numeric>

namespace lockstep {
namespace {

using List = std::vector<int>;
using Grid = shrink::Rows<int>;

template <class T>
std::vector<T> all_of(const Candidates<T>& candidates) {
    std::vector<T> values;
    for (std::size_t i = 0; i < candidates.count; ++i) {
        if (auto value = candidates.at(i)) values.push_back(*value);
    }
    return values;
}

struct Counted {
    static inline std::size_t copies = 0;

    Counted() = default;
    Counted(const Counted& /*other*/) { ++copies; }
    Counted& operator=(const Counted&) = default;
};

Candidates<Counted> two_others(const Counted& /*value*/) {
    return shrink::among(std::vector<Counted>(2));
}

template <class Action>
std::size_t copies_in(const Action& action) {
    Counted::copies = 0;
    action();
    return Counted::copies;
}

TEST(shrink, integers_close_in_by_halves) {
    EXPECT_EQ(all_of(shrink::towards(9, 1)), (std::vector{1, 5, 7, 8}));
    EXPECT_EQ(all_of(shrink::towards(-4)), (std::vector{0, -2, -3}));
    EXPECT_EQ(all_of(shrink::towards(INT_MIN, INT_MAX)).front(), INT_MAX);
    EXPECT_EQ(shrink::towards(3, 3).count, 0U);
}

TEST(shrink, sequences_lose_chunks_down_to_the_fewest) {
    EXPECT_EQ(all_of(shrink::remove_chunks(List{1, 2, 3}, 1)),
              (std::vector<List>{{1}, {2, 3}, {1, 2}, {1, 3}, {2, 3}, {3}}));
    EXPECT_EQ(shrink::remove_chunks(List{1}, 1).count, 0U);
}

TEST(shrink, sequences_lose_each_run_of_two_to_four_once) {
    for (int size = 0; size <= 20; ++size) {
        List items(static_cast<std::size_t>(size));
        std::iota(items.begin(), items.end(), 0);
        for (int fewest = 0; fewest <= size + 1; ++fewest) {
            SCOPED_TRACE(testing::Message() << size << " items, at least " << fewest);
            const auto all = all_of(shrink::remove_chunks(items, static_cast<std::size_t>(fewest)));
            for (const List& kept : all) ASSERT_GE(std::ssize(kept), fewest);
            for (int length = 2; length <= std::min(4, size - fewest); ++length) {
                for (int begin = 0; begin + length <= size; ++begin) {
                    List kept = items;
                    kept.erase(kept.begin() + begin, kept.begin() + begin + length);
                    // Several of the long chunks can be cut short to the same one at the front.
                    const auto times = std::ranges::count(all, kept);
                    ASSERT_TRUE(begin == 0 ? times >= 1 : times == 1) << begin << '+' << length;
                }
            }
        }
    }
}

TEST(shrink, a_run_at_the_front_is_not_offered_again) {
    const auto all = all_of(shrink::remove_chunks(List{1, 2, 3, 4, 5, 6, 7}));
    EXPECT_EQ(std::ranges::count(all, List{4, 5, 6, 7}), 1);
}

TEST(shrink, grids_lose_a_row_and_a_column) {
    EXPECT_EQ(all_of(shrink::remove_row_and_column(Grid{{1, 2}, {3, 4}})),
              (std::vector<Grid>{Grid(1, {4}), Grid(1, {3}), Grid(1, {2}), Grid(1, {1})}));
}

TEST(shrink, cells_are_simplified_in_reading_order) {
    const auto lower = [](int cell) { return shrink::towards(cell); };
    EXPECT_EQ(all_of(shrink::each_cell(Grid{{2, 1}, {}, {0}, {0, 1}}, lower)),
              (std::vector<Grid>{{{0, 1}, {}, {0}, {0, 1}},
                                 {{1, 1}, {}, {0}, {0, 1}},
                                 {{2, 0}, {}, {0}, {0, 1}},
                                 {{2, 1}, {}, {0}, {0, 0}}}));
    EXPECT_EQ(shrink::each_cell(Grid{}, lower).count, 0U);
}

TEST(shrink, simplify_may_capture_locals_by_reference) {
    int offset = 10;
    const auto simplify = [&](int value) {
        return shrink::towards(value).map([&](int lower) { return lower + offset; });
    };
    const auto lists = shrink::each_element(List{1, 0}, simplify);
    const auto grids = shrink::each_cell(Grid{{1, 0}}, simplify);
    offset = -1;  // as if it were gone
    EXPECT_EQ(all_of(lists), std::vector<List>(1, {10, 0}));
    EXPECT_EQ(all_of(grids), std::vector<Grid>(1, Grid{{10, 0}}));
}

TEST(shrink, a_cell_costs_no_more_copies_in_a_wide_grid) {
    const auto copies_for_a_cell = [](std::size_t side) {
        const shrink::Rows<Counted> grid(side, std::vector<Counted>(side));
        return copies_in([&] { shrink::each_cell(grid, two_others); }) / (side * side);
    };
    EXPECT_LT(copies_for_a_cell(150), 2 * copies_for_a_cell(5));
}

TEST(shrink, copying_and_mapping_candidates_copies_no_element) {
    const auto copies_of = [](const auto& candidates) {
        EXPECT_GT(candidates.count, 0U);
        return copies_in([&] { std::vector(2, candidates.map([](const auto&) { return 0; })); });
    };
    const std::vector<Counted> items(4);
    const shrink::Rows<Counted> grid(4, items);
    EXPECT_EQ(copies_of(shrink::among(items)), 0U);
    EXPECT_EQ(copies_of(shrink::remove_chunks(items)), 0U);
    EXPECT_EQ(copies_of(shrink::each_element(items, two_others)), 0U);
    EXPECT_EQ(copies_of(shrink::remove_row_and_column(grid)), 0U);
    EXPECT_EQ(copies_of(shrink::each_cell(grid, two_others)), 0U);
    EXPECT_EQ(copies_of(shrink::towards(1).map([items](int) { return items.size(); })), 0U);
}

}  // namespace
}  // namespace lockstep
