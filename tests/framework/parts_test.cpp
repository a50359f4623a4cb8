// The framework's small parts.

#include <lockstep/random.hpp>
#include <lockstep/reader.hpp>
#include <lockstep/shrink.hpp>

#include "lockstep/src/search/batch.hpp"
#include "lockstep/src/support/ranges.hpp"
#include "lockstep/src/support/text.hpp"

#include <gtest/gtest.h>

#include <bitset>
#include <climits>
#include <map>

namespace lockstep::detail {
namespace {

template <class T>
std::vector<T> all_of(const Candidates<T>& candidates) {
    std::vector<T> values;
    for (std::size_t i = 0; i < candidates.count; ++i) {
        if (auto value = candidates.at(i)) values.push_back(*value);
    }
    return values;
}

TEST(random, is_splitmix64) {
    Random random(1234567);
    EXPECT_EQ(random.bits(), 6457827717110365317U);
    EXPECT_EQ(random.bits(), 3203168211198807973U);
}

TEST(random, sizes_keep_to_their_limits_and_often_reach_them) {
    Random random(1);
    std::map<int, int> seen;
    for (int i = 0; i < 1000; ++i) ++seen[random.size(1, 10'000)];
    EXPECT_EQ(seen.begin()->first, 1);
    EXPECT_EQ(seen.rbegin()->first, 10'000);
    EXPECT_GT(std::min(seen[1], seen[10'000]), 30);
}

TEST(shrink, integers_close_in_by_halves) {
    EXPECT_EQ(all_of(shrink::towards(9, 1)), (std::vector{1, 5, 7, 8}));
    EXPECT_EQ(all_of(shrink::towards(-4)), (std::vector{0, -2, -3}));
    EXPECT_EQ(all_of(shrink::towards(INT_MIN, INT_MAX)).front(), INT_MAX);
    EXPECT_EQ(shrink::towards(3, 3).count, 0U);
}

TEST(shrink, sequences_lose_chunks_down_to_the_fewest) {
    using List = std::vector<int>;
    EXPECT_EQ(all_of(shrink::remove_chunks(List{1, 2, 3}, 1)),
              (std::vector<List>{{1}, {2, 3}, {1, 2}, {1, 3}, {2, 3}}));
    EXPECT_EQ(shrink::remove_chunks(List{1}, 1).count, 0U);
}

TEST(shrink, grids_lose_a_row_and_a_column) {
    using Grid = shrink::Rows<int>;
    EXPECT_EQ(all_of(shrink::remove_row_and_column(Grid{{1, 2}, {3, 4}})),
              (std::vector<Grid>{Grid(1, {4}), Grid(1, {3}), Grid(1, {2}), Grid(1, {1})}));
}

TEST(ranges, agree_with_a_bit_for_each_number) {
    constexpr std::size_t limit = 40;
    Random random(1);
    for (int trial = 0; trial < 200; ++trial) {
        Ranges ranges;
        std::bitset<2 * limit> bits;
        for (int step = 0; step < 30; ++step) {
            const std::size_t begin = random.below(limit);
            const std::size_t end = begin + random.below(6);
            ranges.add({begin, end});
            for (std::size_t i = begin; i < end; ++i) bits.set(i);
            Range gap;
            while (bits[gap.begin]) ++gap.begin;
            for (gap.end = gap.begin; gap.end < limit && !bits[gap.end];) ++gap.end;
            const Range found = ranges.first_gap(limit);
            ASSERT_TRUE(found == gap || (found.empty() && gap.empty()));
            ASSERT_EQ(ranges.list().size(), (bits & ~(bits << 1)).count());
        }
    }
}

TEST(shards, share_out_every_case_once) {
    for (const std::uint64_t cases : {0UL, 1UL, 6UL, 7UL, 8UL, UINT64_MAX}) {
        std::uint64_t total = 0;
        for (std::uint64_t index = 0; index < 7; ++index) {
            const Shard shard{index, 7};
            const std::uint64_t share = shard.share_of(cases);
            EXPECT_TRUE(share == 0 || shard.number_at(share - 1) < cases);
            total += share;
        }
        EXPECT_EQ(total, cases);
    }
}

TEST(reader, reads_a_whole_number_after_titles_that_its_caller_skipped) {
    Reader reader("Sample\n12 3 4\n");
    reader.skip_titles();
    EXPECT_EQ(reader.number("a number", 0, 99), 12);
}

TEST(terminal, shell_words_stay_one_word) {
    EXPECT_EQ(shell_word("a/b-1.txt"), "a/b-1.txt");
    EXPECT_EQ(shell_word("it's $(x)"), "'it'\\''s $(x)'");
    EXPECT_EQ(shell_word("a\nb"), "$'a\\nb'");
    EXPECT_EQ(shell_word("\x1b\\"), "$'\\x1b\\\\'");
}

}  // namespace
}  // namespace lockstep::detail
