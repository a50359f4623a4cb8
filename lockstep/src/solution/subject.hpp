#pragma once

#include "lockstep/src/execute/sanitizers.hpp"
#include "lockstep/src/execute/verdict.hpp"
#include "lockstep/src/solution/program.hpp"

#include <lockstep/detail/erased_game.hpp>

#include <cstdint>
#include <functional>
#include <optional>
#include <string>

namespace lockstep::detail {

// An input with its right answer.
struct Sample {
    AnyCase input;
    std::string text;
    std::string expected;
    std::size_t size = 0;
    Seconds oracle_time{};
};

Sample make_sample(const ErasedGame& game, AnyCase input);

enum class Build : std::uint8_t { plain, sanitized };

// One run, judged.
struct Trial {
    Verdict verdict = Verdict::pass;
    RunResult run;
    std::optional<SanitizerReport> report{};  // with undefined_behaviour

    bool failed() const { return verdict != Verdict::pass; }
};

// An input on which the program fails.
struct Witness {
    Sample sample;
    Trial trial;

    Build build() const { return trial.report ? Build::sanitized : Build::plain; }
};

struct Attempt {
    Sample sample;
    Build build = Build::plain;
    std::uint64_t tag = 0;  // for the caller
    std::optional<Seconds> timeout{};
};

struct Hit {
    Witness witness;
    std::uint64_t tag = 0;
};

struct SubjectOptions {
    std::optional<Seconds> timeout{};  // by default, these two depend on the kind of program
    std::optional<std::uint64_t> memory{};
    bool ignore_debug = false;
    std::string input_name{};
    std::size_t jobs = 1;
};

// The user's program under examination: how to run it on a sample, and what a run means.
class Subject {
public:
    Subject(Program program, SubjectOptions options, Runner& runner);

    const Program& program() const { return program_; }
    const SubjectOptions& options() const { return options_; }
    const RunLimits& limits() const { return limits_; }
    Runner& runner() const { return runner_; }

    RunRequest request(const Sample& sample, Build build = Build::plain) const;

    // The sanitizer build can only show undefined behaviour: it is slower, and not what a judge
    // runs.
    Trial judge(const Sample& sample, Build build, RunResult run) const;

    Trial try_alone(const Sample& sample, Build build = Build::plain) const;

    // Runs what `next` gives, on all cores, until it gives nothing or `is_hit` says so. Of several
    // hits it returns the one given first, so the result does not depend on the number of cores.
    std::optional<Hit> sweep(const std::function<std::optional<Attempt>()>& next,
                             const std::function<bool(const Attempt&, const Trial&)>& is_hit) const;

    // Whether a run's output is `answer`, by the same standard as a verdict.
    bool answers(const RunResult& run, std::string_view answer) const;

private:
    Program program_;
    SubjectOptions options_;
    RunLimits limits_;
    Runner& runner_;
};

}  // namespace lockstep::detail
