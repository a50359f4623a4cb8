// Only a case that was seen to pass counts as one.

#include "lockstep/src/search/confirm.hpp"
#include "lockstep/src/search/shrinking.hpp"
#include "lockstep/src/search/test_run.hpp"
#include "scripted.hpp"

#include <gtest/gtest.h>

namespace lockstep::detail {
namespace {

TestReport test_of(const std::vector<Act>& script) {
    const Scripted subject(script);
    TestRun test(subject, 0, 5, Seconds(60));
    test.cases = 5;
    return test.check_generated({});
}

TEST(verdict, is_unchecked_until_something_says_otherwise) {
    EXPECT_TRUE(Result().verdict.is<Unchecked>());
    EXPECT_TRUE(Outcome().result.verdict.is<Unchecked>());
    EXPECT_TRUE(TestReport().verdict.is<Unchecked>());
}

TEST(verdict, a_test_counts_only_the_cases_that_were_checked) {
    const TestReport report = test_of({Act::says_nothing, Act::is_rejected, Act::passes});
    EXPECT_TRUE(report.verdict.is<Passed>());
    EXPECT_EQ(report.tally.cases, 5U);
    EXPECT_EQ(report.tally.rejections.size(), 2U);
}

TEST(verdict, a_test_of_a_subject_that_never_answers_is_not_green) {
    EXPECT_TRUE(test_of({Act::says_nothing}).verdict.is<Unchecked>());
    EXPECT_TRUE(test_of({Act::is_rejected}).verdict.is<Unchecked>());
}

TEST(verdict, one_failure_or_one_death_among_passes_fails_the_test) {
    for (const Act act : {Act::fails, Act::dies}) {
        const TestReport report = test_of({Act::passes, Act::passes, act, Act::passes});
        ASSERT_TRUE(report.verdict.is<Failed>());
        EXPECT_EQ(report.finding->input.text, "2");
        EXPECT_EQ(report.finding->status, Status::flaky);
    }
}

TEST(verdict, confirming_takes_every_run) {
    const auto confirmed = [](const std::vector<Act>& script) {
        const Scripted subject(script);
        Finding finding = subject.finding();
        const Verdict verdict = confirm({&subject}, finding, {{3}});
        EXPECT_EQ(finding.confirmed, verdict.is<Failed>());
        return verdict;
    };
    EXPECT_TRUE(confirmed({Act::fails}).is<Failed>());
    EXPECT_TRUE(confirmed({Act::fails, Act::fails, Act::passes}).is<Passed>());
    EXPECT_TRUE(confirmed({Act::dies}).is<Unchecked>());
    EXPECT_TRUE(confirmed({Act::is_rejected}).is<Rejected>());
}

}  // namespace
}  // namespace lockstep::detail
