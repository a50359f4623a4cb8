#pragma once

#include "lockstep/src/check/programs/helper.hpp"
#include "lockstep/src/execute/executor.hpp"
#include "lockstep/src/execute/sanitizers.hpp"

#include <cstdint>
#include <optional>
#include <string>

namespace lockstep::detail {

// The checks that an outside program can fail, beside checks::crash.
namespace checks {
inline constexpr const char* wrong_answer = "wrong-answer";
inline constexpr const char* timeout = "timeout";
inline constexpr const char* output_limit = "output-limit";
inline constexpr const char* undefined_behaviour = "undefined-behaviour";
}  // namespace checks

// How to run an outside program on a case, and what a run means.
class ProgramUnderTest : public Program {
public:
    ProgramUnderTest(Program program, Runner& owner) : Program(std::move(program)), runner(owner) {}

    Runner& runner;
    Limits limits{Seconds{native ? 2 : 10}, std::uint64_t{native ? 1U : 2U} << 30};
    bool ignore_debug = false;
    double tolerance = 0;
    std::optional<Helper> checker;  // judges in place of a comparison
    std::string input_name;         // the working folder has the input under this name too
    std::size_t jobs = 1;
    bool sanitizes = false;  // cases that pass, unless the plan is for one check

    // One that runs it on each case of `oracle`, against the answer that that gives.
    Executor executor(Executor oracle, Seconds timeout) const;

    RunRequest request(const std::string& input, bool with_sanitizers = false) const;

    // Whether a run's output is `answer`, by the standard of a verdict without a checker.
    bool answers(const RunResult& run, std::string_view answer) const;
    // The failure is the checker's if that cannot judge.
    std::optional<Failure> judge(const RunResult& run, const std::string& input,
                                 const std::string& answer) const;
    // The sanitizer build can only show undefined behaviour: it is not what a judge runs.
    std::optional<SanitizerReport> report_of(const RunResult& run) const;

private:
    Result run(const Subject& oracle, const Case& input, const CheckPlan& plan, Tally* tally,
               RunResult& run, Seconds timeout) const;
    void run_sanitized(const std::string& input, Result& result, Tally* tally,
                       RunResult& run) const;
    std::optional<Failure> compare(const std::string& output, const std::string& answer) const;
    std::optional<Failure> consult_checker(const std::string& input, const std::string& output,
                                           const std::string& answer) const;

    // A worker's own. The sanitizer build gets a third of the time.
    mutable Seconds sanitizer_credit_{};
};

// The label of a case that the sanitizer build has seen. Any other says why it could not.
inline constexpr std::string_view sanitized_label = "sanitized";

}  // namespace lockstep::detail
