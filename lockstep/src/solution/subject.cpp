#include "lockstep/src/solution/subject.hpp"

#include <map>
#include <utility>

namespace lockstep::detail {
namespace {

constexpr std::uint64_t gibibyte = std::uint64_t{1} << 30;

RunLimits limits_for(const Program& program, const SubjectOptions& options) {
    RunLimits limits{options.timeout.value_or(Seconds{program.native ? 2 : 10}),
                     options.memory.value_or(program.native ? gibibyte : 2 * gibibyte)};
    if (options.ignore_debug) limits.output = gibibyte;
    return limits;
}

}  // namespace

Sample make_sample(const ErasedGame& game, AnyCase input) {
    const auto started = Clock::now();
    Sample sample{{}, game.print(input), game.solve(oracle_id, input), game.size(input)};
    sample.oracle_time = Clock::now() - started;
    sample.input = std::move(input);
    return sample;
}

Subject::Subject(Program program, SubjectOptions options, Runner& runner)
    : program_(std::move(program)),
      options_(std::move(options)),
      limits_(limits_for(program_, options_)),
      runner_(runner) {}

RunRequest Subject::request(const Sample& sample, Build build) const {
    RunRequest request{program_.plain,      limits_,        sample.text,
                       options_.input_name, program_.links, program_.script};
    if (build == Build::sanitized) {
        request.invocation = *program_.sanitized;
        request.limits.time = 2 * limits_.time + Seconds{1};  // writing a report is slow too
        request.limits.memory += gibibyte;
    }
    return request;
}

Trial Subject::judge(const Sample& sample, Build build, RunResult run) const {
    Trial trial{Verdict::pass, std::move(run)};
    const RunResult& result = trial.run;
    if (build == Build::sanitized) {
        if (result.ending == Ending::exited && result.code == sanitizer_exit_status) {
            trial.report = read_sanitizer_report(result.errors, program_.source_name);
        }
        if (trial.report) trial.verdict = Verdict::undefined_behaviour;
    } else if (result.ending == Ending::out_of_time) {
        trial.verdict = Verdict::timeout;
    } else if (result.ending == Ending::flooded) {
        trial.verdict = Verdict::output_limit;
    } else if (!result.succeeded()) {
        trial.verdict = Verdict::crash;
    } else if (!answers(result, sample.expected)) {
        trial.verdict = Verdict::wrong_answer;
    }
    return trial;
}

Trial Subject::try_alone(const Sample& sample, Build build) const {
    return judge(sample, build, runner_.run_alone(request(sample, build)));
}

std::optional<Hit> Subject::sweep(
    const std::function<std::optional<Attempt>()>& next,
    const std::function<bool(const Attempt&, const Trial&)>& is_hit) const {
    std::map<Runner::Ticket, Attempt> open;  // tickets rise, so these are in the order given
    std::optional<Hit> hit;
    for (bool more = true;;) {
        while (more && !hit && open.size() < options_.jobs) {
            auto attempt = next();
            more = attempt.has_value();
            if (!more) break;
            RunRequest run = request(attempt->sample, attempt->build);
            run.limits.time = attempt->timeout.value_or(run.limits.time);
            open.emplace(runner_.start(run), std::move(*attempt));
        }
        if (open.empty()) return hit;
        auto [ticket, run] = runner_.wait();
        Attempt attempt = std::move(open.extract(ticket).mapped());
        Trial trial = judge(attempt.sample, attempt.build, std::move(run));
        if (!is_hit(attempt, trial)) continue;
        hit = Hit{{std::move(attempt.sample), std::move(trial)}, attempt.tag};
        for (auto later = open.upper_bound(ticket); later != open.end();
             later = open.erase(later)) {
            runner_.cancel(later->first);
        }
    }
}

bool Subject::answers(const RunResult& run, std::string_view answer) const {
    return run.succeeded() && (options_.ignore_debug ? ends_with_tokens(answer, run.output)
                                                     : same_tokens(answer, run.output));
}

}  // namespace lockstep::detail
