#include "lockstep/src/guide/guide.hpp"

#include <lockstep/gen.hpp>

#include "lockstep/src/campaign/stored_corpus.hpp"
#include "lockstep/src/support/ranges.hpp"

#include <gtest/gtest.h>

#include <cstdlib>
#include <set>

namespace lockstep::detail {
namespace {

Entry entry_with(std::uint64_t index, std::size_t choices, const std::vector<SiteScore>& scores,
                 bool valid = true) {
    Entry entry;
    entry.index = index;
    entry.record = {std::vector<Choice>(choices), {}, valid};
    entry.site_scores = scores;
    return entry;
}

std::set<std::uint64_t> kept_in(const Corpus& corpus) {
    std::set<std::uint64_t> indices;
    for (const auto& it : corpus.entries()) indices.insert(it->index);
    return indices;
}

using Kept = std::set<std::uint64_t>;

TEST(corpus, keeps_an_entry_for_as_long_as_it_is_the_best_at_something) {
    Corpus corpus;
    EXPECT_TRUE(corpus.add(entry_with(1, 4, {{1, 0, 5}, {2, 0, 5}})));
    EXPECT_FALSE(corpus.add(entry_with(2, 4, {{1, 0, 4}})));
    EXPECT_TRUE(corpus.add(entry_with(3, 4, {{1, 0, 6}})));
    EXPECT_EQ(kept_in(corpus), (Kept{1, 3}));
    EXPECT_TRUE(corpus.add(entry_with(4, 4, {{2, 0, 6}})));
    EXPECT_EQ(kept_in(corpus), (Kept{3, 4}));
}

TEST(corpus, takes_a_shorter_entry_that_does_as_well_but_calls_it_no_discovery) {
    Corpus corpus;
    corpus.add(entry_with(1, 100, {{1, 0, 5}}));
    EXPECT_FALSE(corpus.add(entry_with(2, 4, {{1, 0, 5}})));
    EXPECT_EQ(kept_in(corpus), Kept{2});
}

TEST(corpus, is_replaced_on_disk_only_by_a_run_that_saw_as_much) {
    SubjectInfo info;
    info.generators = {{"numbers"}};
    const StoredCorpus old{"a", {}, {{"numbers", 0, "1 "}, {"numbers", 1, "2 "}}, {7, 8}};
    StoredCorpus fresh{"a", {}, {{"numbers", 2, "3 "}}};
    EXPECT_EQ(succeeding(old, fresh, info).cases.size(), 3);
    fresh.edges = old.edges;
    EXPECT_EQ(succeeding(old, fresh, info).cases, fresh.cases);
}

TEST(corpus, never_lets_a_rejected_case_displace_one_that_counts) {
    Corpus corpus;
    corpus.add(entry_with(1, 4, {{1, 0, 5}}));
    corpus.add(entry_with(2, 1, {{1, 0, 9}}, false));
    EXPECT_EQ(kept_in(corpus), (Kept{1, 2}));
}

class GuideTest : public testing::Test {
protected:
    Guide make_guide() const {
        return {info_, 1, [](std::uint64_t index) { return Seeded{0, index, mix(index)}; }};
    }

    // Each case scores by how near its number is to the goal. Gives the numbers.
    static std::vector<int> climb(Guide& guide, Range range) {
        std::vector<int> drawn;
        for (auto index = range.begin; index < range.end; ++index) {
            const CaseScope scope(guide.case_at(index));
            feedback::begin_case();
            drawn.push_back(draw(gen::between(0, 1'000'000'000)));
            report_score("nearness", 0, -std::abs(drawn.back() - 123'456'789));
            guide.learn(index, false);
        }
        return drawn;
    }

private:
    const SubjectInfo info_ = [] {
        SubjectInfo info;
        info.generators = {{"numbers"}};
        return info;
    }();
    Tape tape_;
};

TEST_F(GuideTest, climbs_to_a_value_that_chance_would_not_find) {
    Guide guide = make_guide();
    climb(guide, {0, 10'000});
    EXPECT_EQ(guide.scores().at("nearness"), 0);
}

TEST_F(GuideTest, leaves_some_cases_as_they_would_be_unguided) {
    Guide guide = make_guide();
    climb(guide, {0, first_mutation + 100});
    for (std::uint64_t i = 0; i < 25; ++i)
        EXPECT_EQ(guide.case_at(first_mutation + fresh_period * i).seed, mix(first_mutation + i));
}

TEST_F(GuideTest, records_few_comparisons_in_a_lull_and_all_after_a_discovery) {
    Guide guide = make_guide();
    const auto recorded_of_1000 = [&] {
        int recorded = 0;
        for (std::uint64_t i = 0; i < 1000; ++i) recorded += guide.records_comparisons(i) ? 1 : 0;
        return recorded;
    };
    climb(guide, {0, 50'000});
    EXPECT_GT(recorded_of_1000(), 0);
    EXPECT_LT(recorded_of_1000(), 100);
    guide.begin_batch(
        {.entries = {entry_with(50'000, 1, {{1, 0, 5}})}, .visits = {}, .penalties = {}});
    EXPECT_EQ(recorded_of_1000(), 1000);
}

TEST_F(GuideTest, goes_on_alike_in_a_copy_that_was_told_of_each_batch) {
    Guide worker = make_guide();
    Guide supervisor = make_guide();
    for (std::uint64_t begin = 0; begin < 600; begin += 200) {
        worker.begin_batch({});
        climb(worker, {begin, begin + 200});
        supervisor.absorb(worker.end_batch());
    }
    EXPECT_EQ(supervisor.cases(), 600U);
    EXPECT_EQ(climb(supervisor, {600, 700}), climb(worker, {600, 700}));
}

}  // namespace
}  // namespace lockstep::detail
