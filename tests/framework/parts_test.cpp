// The framework's small parts.

#include <lockstep/random.hpp>
#include <lockstep/reader.hpp>

#include "lockstep/src/search/sources.hpp"
#include "lockstep/src/support/process_table.hpp"
#include "lockstep/src/support/ranges.hpp"
#include "lockstep/src/support/text.hpp"

#include <gtest/gtest.h>
#include <unistd.h>

#include <bitset>

namespace lockstep::detail {
namespace {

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

TEST(cores, keep_to_the_tightest_quota_of_either_version_of_cgroups) {
    const Path root = Path(testing::TempDir()) / ("lockstep-cores-" + std::to_string(getpid()));
    const auto put = [&](const char* name, const char* text) {
        make_folder((root / name).parent_path());
        write_file(root / name, text);
    };
    const std::size_t all = available_cores(root);
    put("proc/self/cgroup", "4:cpu,cpuacct:/job\n0::/pod/task\n");
    put("sys/fs/cgroup/pod/task/cpu.max", "max 100000\n");
    put("sys/fs/cgroup/cpu,cpuacct/job/cpu.cfs_quota_us", "-1\n");
    put("sys/fs/cgroup/cpu,cpuacct/job/cpu.cfs_period_us", "100000\n");
    EXPECT_EQ(available_cores(root), all);
    put("sys/fs/cgroup/pod/cpu.max", "50000 100000\n");
    EXPECT_EQ(available_cores(root), 1U);
    put("sys/fs/cgroup/pod/cpu.max", "150000 100000\n");
    EXPECT_EQ(available_cores(root), std::min<std::size_t>(all, 2));
    put("sys/fs/cgroup/cpu,cpuacct/job/cpu.cfs_quota_us", "100000\n");
    EXPECT_EQ(available_cores(root), 1U);
    std::filesystem::remove_all(root);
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
