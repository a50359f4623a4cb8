#include "lockstep/src/execute/program_under_test.hpp"

#include "lockstep/src/game/answers.hpp"
#include "lockstep/src/support/unicode.hpp"

#include <fmt/format.h>

#include <csignal>

namespace lockstep::detail {
namespace {

constexpr std::uint64_t gibibyte = std::uint64_t{1} << 30;
constexpr Actor the_program{.role = Role::program};

std::string describe_signal(int number) {
    switch (number) {
        case SIGSEGV: return "SIGSEGV (an invalid memory access, or a stack overflow)";
        case SIGABRT: return "SIGABRT (a failed assertion, an exception or a corrupted heap)";
        case SIGFPE: return "SIGFPE (a division by zero)";
        case SIGILL: return "SIGILL (often a function that ends without returning a value)";
        case SIGXFSZ: return "SIGXFSZ (it wrote too large a file)";
        default: return signal_text(number);
    }
}

// How a run that did not succeed ended.
std::string describe_ending(const RunResult& run, const RunRequest& request) {
    switch (run.ending) {
        case Ending::signalled: return "was killed by " + describe_signal(run.code);
        case Ending::out_of_time:
            return fmt::format("was still running after {:g} s", request.limits.timeout.count());
        case Ending::out_of_memory:
            return fmt::format("used more than {} MiB of memory", request.limits.memory >> 20);
        case Ending::flooded:
            return fmt::format("printed more than {} MiB", request.most_output >> 20);
        case Ending::exited: break;
    }
    return fmt::format("exited with status {}", run.code);
}

class ProgramSlot final : public Slot {
public:
    ProgramSlot(const Executor& executor, const Task& task)
        : program_(*executor.program),
          timeout_(executor.limits.timeout),
          only_(task.plan.only),
          oracle_(executor),
          task_(task) {
        oracle_.program = nullptr;
        oracle_.limits = generous_limits;
        oracle_.limits.timeout = program_.limits.timeout;
        task_.plan = {.engines = {}, .relations = false, .only = property::answer};
        task_.each = true;
        task_.isolated = false;
        worker_ = open_slot(oracle_, task_);
    }

    void start(const Batch& batch) override { worker_->start(batch); }

    std::optional<Outcome> finished() override {
        if (!run_) {
            auto made = worker_->finished();
            if (!made || !made->input || !made->failures.empty()) return made;
            outcome_ = std::move(*made);
            launch(only_ == verdict::undefined_behaviour);
        }
        auto result = run_->result();
        if (!result) return std::nullopt;
        run_.reset();
        if (sanitized_) {
            judge_sanitized(std::move(*result));
            return std::move(outcome_);
        }
        outcome_.run = std::move(*result);
        if (auto failure = program_.judge(outcome_.run, outcome_.answer)) {
            outcome_.failures = {std::move(*failure)};
        } else if (only_.empty() && program_.sanitizes && program_.sanitizes(outcome_.index())) {
            launch(true);
            return std::nullopt;
        }
        return std::move(outcome_);
    }

private:
    void launch(bool with_sanitizers) {
        sanitized_ = with_sanitizers;
        RunRequest request = program_.request(outcome_.input->text, sanitized_);
        if (!sanitized_) request.limits.timeout = timeout_;
        run_ = program_.runner.start(request);
    }

    void judge_sanitized(RunResult run) {
        outcome_.sanitized_for = run.elapsed;
        if (const auto report = program_.report_of(run)) {
            outcome_.failures = {{the_program,
                                  verdict::undefined_behaviour,
                                  describe(*report, program_.source_name),
                                  {{}, outcome_.answer},
                                  {},
                                  fmt::format("line {}", report->line)}};
            outcome_.run = std::move(run);
        } else if (!run.succeeded() && only_.empty()) {
            outcome_.warnings.push_back(fmt::format(
                "the sanitizer build {}: {}", describe_ending(run, program_.request("", true)),
                excerpt(run.errors, 200)));
        }
    }

    const ProgramUnderTest& program_;
    Seconds timeout_;
    std::string only_;
    Executor oracle_;
    Task task_;
    std::unique_ptr<Slot> worker_;
    Outcome outcome_;
    std::unique_ptr<ProgramRun> run_;
    bool sanitized_ = false;
};

}  // namespace

RunRequest ProgramUnderTest::request(const std::string& input, bool with_sanitizers) const {
    RunRequest request{.invocation = with_sanitizers ? *sanitized : plain,
                       .limits = limits,
                       .input = input,
                       .input_name = input_name,
                       .links = links,
                       .script = script};
    if (ignore_debug) request.most_output = gibibyte;
    // Writing a report is slow too.
    if (with_sanitizers)
        request.limits = {2 * limits.timeout + Seconds{1}, limits.memory + gibibyte};
    return request;
}

bool ProgramUnderTest::answers(const RunResult& run, std::string_view answer) const {
    return run.succeeded() &&
           same_tokens(answer, ignore_debug ? last_tokens(answer, run.output) : run.output);
}

std::optional<Failure> ProgramUnderTest::judge(const RunResult& run,
                                               const std::string& answer) const {
    if (answers(run, answer)) return std::nullopt;
    if (run.succeeded()) {
        return Failure{the_program,
                       verdict::wrong_answer,
                       fmt::format("expected {}, got {}", excerpt(answer), excerpt(run.output)),
                       {{}, answer}};
    }
    const std::string ending = describe_ending(run, request(""));
    const char* const property = run.ending == Ending::out_of_time ? verdict::timeout
                                 : run.ending == Ending::flooded   ? verdict::output_limit
                                                                   : property::crash;
    return Failure{the_program, property, "the program " + ending, {{}, answer}, {}, ending};
}

std::optional<SanitizerReport> ProgramUnderTest::report_of(const RunResult& run) const {
    if (run.ending != Ending::exited || run.code != sanitizer_exit_status) return std::nullopt;
    return read_sanitizer_report(run.errors, source_name);
}

std::unique_ptr<Slot> open_program_slot(const Executor& executor, const Task& task) {
    return std::make_unique<ProgramSlot>(executor, task);
}

}  // namespace lockstep::detail
