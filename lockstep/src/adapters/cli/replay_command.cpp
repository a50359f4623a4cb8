#include "lockstep/src/adapters/cli/command.hpp"
#include "lockstep/src/campaign/filed_finding.hpp"
#include "lockstep/src/render/finding_text.hpp"
#include "lockstep/src/render/reports/summary_views.hpp"
#include "lockstep/src/search/shrinking.hpp"
#include "lockstep/src/search/starts.hpp"
#include "lockstep/src/subject/answers.hpp"
#include "lockstep/src/subject/catalogue.hpp"
#include "lockstep/src/support/terminal.hpp"
#include "lockstep/src/support/unicode.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace lockstep::detail {
namespace {

namespace fs = std::filesystem;

// A user's file may be far longer than a generated case.
constexpr Limits replay_limits{.timeout = Seconds(10), .memory = std::uint64_t{2} << 30};

std::vector<Path> files_in(const std::string& path) {
    std::error_code error;
    if (!fs::is_directory(path, error)) return {path};
    if (holds_finding(path)) return {FiledFinding::input_in(path)};
    return input_files_in(path);
}

class Replayer {
public:
    Replayer(Selected chosen, const Arguments& arguments)
        : chosen_(std::move(chosen)), arguments_(arguments) {}

    void replay(const std::string& path) {
        attempt([&] {
            const bool is_raw_folder = is_raw_ && fs::is_directory(path);
            for (const Path& file : is_raw_folder ? files_under(path) : files_in(path))
                attempt([&] { replay_file(file); });
        });
    }

    int finish() const {
        if (arguments_.has("--json")) {
            print_result(json_text(
                {{"cases", passed_ + failed_}, {"findings", findings_}, {"refused", refused_}}));
        } else if (passed_ + failed_ > 0) {
            print_result(fmt::format("{}: {} passed, {} failed\n",
                                     printable(chosen_.subject->info().name), with_commas(passed_),
                                     with_commas(failed_)));
        }
        return code_;
    }

private:
    // One bad file does not keep the others from being checked.
    void attempt(const std::function<void()>& work) {
        try {
            work();
        } catch (const InputError& error) {
            print_note(refused_.emplace_back(error.what()));
            code_ = std::max(code_, exit_code::bad_input);
        } catch (const Breakdown& error) {
            print_note(refused_.emplace_back(error.what()));
            const bool is_refusal = error.failure.check == checks::refusal;
            code_ = std::max(code_, is_refusal ? exit_code::bad_input : exit_code::tool_failed);
        }
    }

    void replay_file(const Path& file) {
        const Input input = is_raw_ ? Input{read_seed(file), ""} : load_case(executor_, file, true);
        const auto stated =
            is_raw_ || input.source.is<Sequence>() ? std::nullopt : read_answer_beside(file);
        Task task{.source = source_of(input.source),
                  .plan = {.engines = chosen_.engines, .illustrate = true},
                  .must_check = true};
        task.source.name = [&](std::uint64_t) { return path_text(file); };
        Outcome outcome = examine(executor_, task);
        for (Finding& finding : findings_in(executor_, outcome)) {
            if (arguments_.has("--shrink")) settle(executor_, finding);
            report(file, finding, exit_code_for(finding));
        }
        const std::string& answer = outcome.result.answer;
        if (stated && !answer.empty() && !gives_answer(*stated, answer)) {
            outcome.result.verdict =
                Failed{{{{oracle_id},
                         "expected-output",
                         fmt::format("answers {}, but the file beside it has {}", excerpt(answer),
                                     excerpt(*stated))}}};
            report(file, findings_in(executor_, outcome).front(), exit_code::finding);
        }
        ++(outcome.result.passed() ? passed_ : failed_);
    }

    void report(const Path& file, const Finding& finding, int code) {
        code_ = std::max(code_, code);
        findings_.push_back(finding_json(finding, file.native()));
        if (arguments_.has("--json")) return;
        print_result(finding_text(finding, {.colour = wants_colour(stdout),
                                            .in_full = finding.shrunk_in.has_value(),
                                            .remark = "from " + path_text(file)}) +
                     '\n');
    }

    Selected chosen_;
    const Arguments& arguments_;
    bool is_raw_ = arguments_.has("--raw");
    Executor executor_ = make_executor(
        *chosen_.subject, chosen_.engines, arguments_.limits(replay_limits),
        {arguments_.has("--in-process") || is_being_debugged(), arguments_.has("--shrink")});
    Json findings_ = Json::array();
    std::vector<std::string> refused_;
    std::uint64_t passed_ = 0;
    std::uint64_t failed_ = 0;
    int code_ = exit_code::nothing_found;
};

int run_replay(const Catalogue& catalogue, const Arguments& arguments) {
    const auto& words = arguments.positionals;
    const Selected chosen =
        select(catalogue.subjects, {words[0]}, arguments.text("--engine")).front();
    if (arguments.has("--raw") && !takes_files(*chosen.subject))
        throw InputError(
            "--raw needs a property with a string or a vector of bytes among its arguments");
    Replayer replayer(chosen, arguments);
    for (auto path = words.begin() + 1; path != words.end(); ++path) replayer.replay(*path);
    return replayer.finish();
}

}  // namespace

Command replay_command() {
    return {
        .name = "replay",
        .summary = "Check files, or folders of .in files, and any .ans or .out file beside each",
        .usage = "{SUBJECT} FILE...",
        .options = {engines_option,
                    {"--raw", nullptr, "Each file is the bytes of the first string or byte vector"},
                    {"--shrink", nullptr, "Shrink each input that fails"},
                    {"--in-process", nullptr, "Use no worker and no limits, as under a debugger"},
                    {"--timeout", "T", "Time for one run of one case (default: 10s)"},
                    {"--memory", "SIZE", "Memory for one case (default: 2G)"},
                    json_option},
        .examples = {"replay {name} cases", "replay {name} case.in --engine {engine} --shrink"},
        .run = run_replay};
}

}  // namespace lockstep::detail
