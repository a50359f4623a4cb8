#include "lockstep/src/campaign/triage.hpp"

#include "scripted.hpp"

#include <gtest/gtest.h>
#include <unistd.h>

namespace lockstep::detail {
namespace {

class TriageTest : public testing::Test {
protected:
    ~TriageTest() override { std::filesystem::remove_all(folder_); }

    // One run of a campaign, which may meet the scripted subject's failure. Gives what is on disk.
    std::vector<Status> run(const std::vector<Act>& script, int failures = 0) const {
        const Scripted subject(script);
        const Subjects subjects = {&subject};
        Store store({folder_, 1, {}});
        Triage triage(subjects, store);
        triage.replay_earlier([](const Limits& it) { return it; });
        for (int i = 0; i < failures; ++i) triage.record({subject.finding()});
        triage.settle();
        std::vector<Status> statuses;
        for (const auto& it : read_folder(folder_).findings) statuses.push_back(it.finding.status);
        return statuses;
    }

private:
    Path folder_ = testing::TempDir() + "lockstep-triage-" + std::to_string(getpid());
};

TEST_F(TriageTest, keeps_one_finding_for_one_bug) {
    EXPECT_EQ(run({Act::fails}, 3), std::vector{Status::open});
    EXPECT_EQ(run({Act::fails}, 1), std::vector{Status::open});
}

TEST_F(TriageTest, calls_a_finding_fixed_only_when_its_case_passes) {
    run({Act::fails}, 1);
    EXPECT_EQ(run({Act::is_rejected}), std::vector{Status::unchecked});
    EXPECT_EQ(run({Act::says_nothing}), std::vector{Status::unchecked});
    EXPECT_EQ(run({Act::passes}), std::vector{Status::fixed});
}

TEST_F(TriageTest, opens_a_fixed_finding_whose_bug_is_back) {
    run({Act::fails}, 1);
    run({Act::passes});
    EXPECT_EQ(run({Act::fails}), std::vector{Status::open});
}

TEST_F(TriageTest, files_a_second_finding_when_the_case_fails_in_another_way) {
    run({Act::fails}, 1);
    EXPECT_EQ(run({Act::dies}), (std::vector{Status::unchecked, Status::open}));
}

TEST_F(TriageTest, never_calls_fixed_what_never_failed_twice) {
    EXPECT_EQ(run({Act::passes}, 1), std::vector{Status::flaky});
    EXPECT_EQ(run({Act::passes}), std::vector{Status::flaky});
    EXPECT_EQ(run({Act::fails}), std::vector{Status::open});
}

}  // namespace
}  // namespace lockstep::detail
