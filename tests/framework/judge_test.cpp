#include "lockstep/src/check/judge.hpp"

#include "scripted.hpp"

#include <gtest/gtest.h>

namespace lockstep::detail {
namespace {

// The script stands for an outside program. Gives its status if the judge upholds the finding.
std::optional<Status> judged(const std::vector<Act>& script, Ending ending = Ending::exited,
                             Role at_fault = Role::program) {
    const Scripted subject(script);
    Runner runner;
    ProgramUnderTest program({}, runner);
    Judge judge{nullptr, nullptr, program, {&subject}};
    judge.executor.run = [&](const Case& input, const CheckPlan& plan, Tally*, RunResult& run) {
        Result result = subject.run(input, plan, nullptr);
        if (!result.failed()) return result;
        run.ending = ending;
        return Result{Failed{{{{.role = at_fault}, checks::wrong_answer, "is wrong"}}}};
    };
    Finding finding = subject.finding();
    finding.engine = "program";
    finding.run.ending = ending;
    return judge.upholds(finding) ? std::optional(finding.status) : std::nullopt;
}

TEST(judge, upholds_a_failure_that_repeats) {
    EXPECT_EQ(judged({Act::fails}), Status::open);
    EXPECT_EQ(judged({Act::fails}, Ending::out_of_time), Status::open);
}

TEST(judge, holds_one_wrong_answer_against_a_program_that_is_then_right) {
    EXPECT_EQ(judged({Act::passes}), Status::flaky);
}

TEST(judge, dismisses_what_a_busy_machine_could_have_done) {
    EXPECT_EQ(judged({Act::passes}, Ending::out_of_time), std::nullopt);
    EXPECT_EQ(judged({Act::passes}, Ending::out_of_memory), std::nullopt);
}

TEST(judge, never_blames_the_program_for_the_oracle) {
    EXPECT_THROW(judged({Act::fails}, Ending::exited, Role::engine), Breakdown);
}

}  // namespace
}  // namespace lockstep::detail
