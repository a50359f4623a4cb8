#include "lockstep/src/check/programs/program_under_test.hpp"

#include "lockstep/src/subject/answers.hpp"
#include "lockstep/src/subject/counts.hpp"
#include "lockstep/src/support/text.hpp"
#include "lockstep/src/support/unicode.hpp"

#include <fmt/format.h>

#include <array>

namespace lockstep::detail {
namespace {

constexpr std::uint64_t gibibyte = std::uint64_t{1} << 30;
constexpr Actor the_program{.role = Role::program};

// As testlib's checkers say it, or as a score on standard output.
bool scores_zero(const RunResult& run) {
    const auto first_number = [](std::string_view text) {
        return number_from<double>(text.substr(0, text.find_first_of(" )\r\n")));
    };
    for (const std::string_view start : {"points ", "partially correct ("}) {
        if (run.errors.starts_with(start))
            return first_number(std::string_view(run.errors).substr(start.size())) == 0;
    }
    return run.succeeded() && first_number(run.output) == 0;
}

// What a checker may well throw as it reads an output that is malformed.
bool is_from_reading(std::string_view exception) {
    constexpr std::array all = {"ValueError",
                                "IndexError",
                                "KeyError",
                                "EOFError",
                                "StopIteration",
                                "UnicodeDecodeError",
                                "NumberFormatException",
                                "InputMismatchException",
                                "NoSuchElementException",
                                "NullPointerException",
                                "ArrayIndexOutOfBoundsException"};
    return std::ranges::count(all, exception) != 0;
}

}  // namespace

Executor ProgramUnderTest::executor(Executor oracle, Seconds timeout) const {
    oracle.program_jobs = jobs;
    oracle.run = [this, subject = oracle.subject, timeout](const Case& input, const CheckPlan& plan,
                                                           Tally* tally, RunResult& ran) {
        return run(*subject, input, plan, tally, ran, timeout);
    };
    return oracle;
}

Result ProgramUnderTest::run(const Subject& oracle, const Case& input, const CheckPlan& plan,
                             Tally* tally, RunResult& run, Seconds timeout) const {
    Result result =
        oracle.run(input, {.engines = {}, .thorough = false, .only = checks::answer}, tally);
    if (!result.passed()) return result;
    const std::string text = oracle.describe(input).text;
    enter({.role = Role::framework});
    if (plan.only == checks::undefined_behaviour) {
        run_sanitized(text, result, tally, run);
        return result;
    }
    RunRequest timed = request(text);
    timed.limits.timeout = timeout;
    timed.most_output = std::max(timed.most_output, 2 * result.answer.size());
    run = runner.run(timed);
    sanitizer_credit_ += run.elapsed / 2;
    if (auto failure = judge(run, text, result.answer)) {
        result.fail(std::move(*failure));
    } else if (sanitizes && plan.only.empty() &&
               (plan.thorough || sanitizer_credit_ > Seconds(0))) {
        run_sanitized(text, result, tally, run);
    }
    return result;
}

void ProgramUnderTest::run_sanitized(const std::string& input, Result& result, Tally* tally,
                                     RunResult& run) const {
    RunRequest watched = request(input, true);
    watched.most_output = std::max(watched.most_output, 2 * result.answer.size());
    RunResult ran = runner.run(watched);
    sanitizer_credit_ -= ran.elapsed;
    auto report = report_of(ran);
    // That build fills new memory with other bytes than a plain run happens to find there.
    if (const auto wrong = ran.succeeded() ? judge(ran, input, result.answer) : std::nullopt;
        wrong && wrong->check == checks::wrong_answer)
        report = {0, "it seems to read memory that it never set; with other bytes there, " +
                         wrong->message};
    if (tally != nullptr) {
        add_count(tally->labels,
                  report || ran.succeeded()
                      ? std::string(sanitized_label)
                      : fmt::format("the sanitizer build {}: {}", describe_ending(ran, watched),
                                    excerpt(ran.errors, 200)));
    }
    if (!report) return;
    result.fail({the_program,
                 checks::undefined_behaviour,
                 describe(*report, source_name),
                 {{}, result.answer},
                 {},
                 fmt::format("line {}", report->line)});
    run = std::move(ran);
}

RunRequest ProgramUnderTest::request(const std::string& input, bool with_sanitizers) const {
    RunRequest request = Program::request(input, limits);
    if (!input_name.empty()) request.files = {{input_name, input}};
    if (ignore_debug) request.most_output = gibibyte;
    if (!with_sanitizers) return request;
    request.invocation = *sanitized;
    // Writing a report is slow too.
    request.limits = {2 * limits.timeout + Seconds{1}, limits.memory + gibibyte};
    return request;
}

bool ProgramUnderTest::answers(const RunResult& run, std::string_view answer) const {
    return run.succeeded() && !compare(run.output, std::string(answer));
}

std::optional<Failure> ProgramUnderTest::compare(const std::string& output,
                                                 const std::string& answer) const {
    const std::string compared = ignore_debug ? last_tokens(answer, output) : output;
    const auto mismatch = first_mismatch(answer, compared, tolerance);
    if (!mismatch) return std::nullopt;
    std::string message = fmt::format("expected {}, got {}",
                                      excerpt(ignore_debug ? last_tokens(answer, answer) : answer),
                                      excerpt(compared));
    // The excerpts might not reach the difference.
    if (constexpr std::size_t longest = 32; answer.size() > longest) {
        const auto shown = [](std::string_view it) { return it.empty() ? "the end" : excerpt(it); };
        message = fmt::format("expected {}, got {} at token {}", shown(mismatch->expected),
                              shown(mismatch->actual), with_commas(mismatch->number));
    }
    return Failure{the_program, checks::wrong_answer, message, {{}, answer}};
}

std::optional<Failure> ProgramUnderTest::consult_checker(const std::string& input,
                                                         const std::string& output,
                                                         const std::string& answer) const {
    RunRequest request = checker->request("", {"input", "output", "answer"});
    const auto run_on = [&](const std::string& judged) {
        request.files = {{"input", input}, {"output", judged}, {"answer", answer}};
        return checker->run(request);
    };
    const RunResult run = run_on(output);
    const bool is_zero = run.ending == Ending::exited && scores_zero(run);
    if (run.succeeded() && !is_zero) return std::nullopt;
    if (run.ending != Ending::exited || (run.code > 2 && !is_zero)) {
        return checker->failure(describe_ending(run, request), run, input);
    }
    // A script that breaks exits with 1 too. Only one that takes the expected answer has shown that
    // it can read an output at all.
    const std::string thrown = uncaught_exception(run);
    if (!thrown.empty() && thrown != "AssertionError" &&
        (answer.empty() || !is_from_reading(thrown)))
        return checker->failure("ended with " + thrown + " on the output " + excerpt(output), run,
                                input);
    const RunResult control = answer.empty() ? RunResult() : run_on(answer);
    // Then its 0 is no score, or is the best that there is.
    if (is_zero && scores_zero(control)) return std::nullopt;
    const bool gives_points =
        is_zero && control.ending == Ending::exited && control.code == run.code;
    if (!control.succeeded() && !gives_points) {
        return checker->failure("refuses the expected answer too, so one of those two is wrong",
                                control, input);
    }
    return Failure{the_program,
                   checks::wrong_answer,
                   "the checker " + (is_zero ? "gives a score of 0" : objection_in(run)),
                   {{}, answer}};
}

std::optional<Failure> ProgramUnderTest::judge(const RunResult& run, const std::string& input,
                                               const std::string& answer) const {
    if (run.succeeded()) {
        return checker ? consult_checker(input, run.output, answer) : compare(run.output, answer);
    }
    const std::string ending = describe_ending(run, request(""));
    const char* const check = run.ending == Ending::out_of_time ? checks::timeout
                              : run.ending == Ending::flooded   ? checks::output_limit
                                                                : checks::crash;
    return Failure{the_program, check, "the program " + ending, {{}, answer}, {}, ending};
}

std::optional<SanitizerReport> ProgramUnderTest::report_of(const RunResult& run) const {
    if (run.ending != Ending::exited || run.code != sanitizer_exit_status) return std::nullopt;
    return read_sanitizer_report(run.errors, source_name);
}

}  // namespace lockstep::detail
