#include "lockstep/src/adapters/cli/command.hpp"
#include "lockstep/src/execute/own_crash.hpp"
#include "lockstep/src/game/case_file.hpp"
#include "lockstep/src/game/catalogue.hpp"
#include "lockstep/src/render/reports/solution_text.hpp"
#include "lockstep/src/solution/hints.hpp"
#include "lockstep/src/solution/solution_check.hpp"
#include "lockstep/src/support/interrupt.hpp"
#include "lockstep/src/support/json.hpp"
#include "lockstep/src/support/terminal.hpp"
#include "lockstep/src/support/text.hpp"
#include "lockstep/src/support/unicode.hpp"

#include <fmt/format.h>

#include <iomanip>
#include <sstream>

namespace lockstep::detail {
namespace {

// Split at spaces, except within double quotes. No shell is involved.
std::vector<std::string> split_flags(const std::string& text) {
    std::vector<std::string> flags;
    std::istringstream words(text);
    for (std::string word; words >> std::quoted(word);) flags.push_back(word);
    return flags;
}

void require_one_program(const Arguments& arguments) {
    const bool has_source = arguments.positionals.size() == 2;
    if (has_source == !arguments.after_dashes.empty()) {
        throw InputError(fmt::format("give a source file, or a command after --{}",
                                     has_source ? ", but not both" : ""));
    }
    if (!has_source && arguments.has("--compile-flags")) {
        throw InputError("--compile-flags needs a source file, and a command is not compiled");
    }
}

SubjectOptions subject_options(const Arguments& arguments) {
    SubjectOptions options{.timeout = arguments.duration("--timeout"),
                           .ignore_debug = arguments.has("--ignore-debug"),
                           .input_name = arguments.text("--input-name").value_or(""),
                           .jobs = arguments.jobs()};
    if (arguments.has("--memory")) options.memory = arguments.limits().memory;
    if (!options.input_name.empty() && !stays_in_folder(options.input_name)) {
        throw InputError(fmt::format("--input-name {} must name a file inside the working folder",
                                     excerpt(options.input_name)));
    }
    return options;
}

InquiryOptions inquiry_options(const ErasedGame& game, const Arguments& arguments) {
    InquiryOptions options{.seed = arguments.seed()};
    // A budget in runs is exact, so it lifts the default budget in time.
    constexpr Seconds unlimited = std::chrono::years{1};
    if (const auto cases = arguments.count("--cases", 1)) {
        options.most_cases = *cases;
        options.search_time = unlimited;
    }
    if (const auto runs = arguments.count("--shrink-runs")) {
        options.most_shrink_runs = *runs;
        options.shrink_time = options.explain_time = unlimited;
    }
    options.search_time = arguments.duration("--time").value_or(options.search_time);
    options.shrink_time = arguments.duration("--shrink-time").value_or(options.shrink_time);
    options.folder = arguments.text("--dir").value_or(options.folder);
    if (const auto file = arguments.text("--input")) options.only_input = read_case(game, *file);
    return options;
}

Program build_program(const Arguments& arguments, Runner& runner) {
    if (!arguments.after_dashes.empty()) {
        return program_from_command(arguments.after_dashes, runner);
    }
    const BuildOptions options{split_flags(arguments.text("--compile-flags").value_or("")),
                               !arguments.has("--no-sanitize")};
    Program program = program_from_source(arguments.positionals[1], options, runner);
    if (!program.why_not_sanitized.empty()) {
        print_note("not looking for undefined behaviour, as " + program.why_not_sanitized);
    }
    return program;
}

void add_counterexample(Json& json, const GameInfo& game, const Counterexample& example) {
    constexpr std::size_t most_bytes = 64 << 10;
    const auto& [sample, trial] = example.witness;
    json["input"] = sample.text;
    json["expected"] = sample.expected;
    json["actual"] = trial.run.output.substr(0, most_bytes);
    json["errors"] = trial.run.errors;
    json["size"] = sample.size;
    json["shrink_runs"] = example.shrink_runs;
    if (const auto& move = example.wrong_move; move && move->is_first) {
        json["first_wrong_move"] = move->number;
    }
    json["hints"] = example.hints;
    if (example.saved) json["path"] = example.saved->string();
    if (trial.report && trial.report->line > 0) json["line"] = trial.report->line;
    if (!example.diagnosis) return;
    json["diagnosis"] = diagnosis_text(game, *example.diagnosis);
    for (const EngineId mutant : example.diagnosis->mutants) {
        json["mutants"].push_back(mutant_name(game.engines[mutant]));
    }
}

// Every key is always there, so that scripts need not ask.
std::string inquiry_json(const GameInfo& game, const Inquiry& inquiry, const std::string& message) {
    Json json;
    json["verdict"] = name_of(inquiry.verdict);
    json["message"] = message;
    json["seed"] = std::to_string(inquiry.seed);
    json["cases"] = inquiry.search.cases;
    json["sanitized_cases"] = inquiry.search.sanitized_cases;
    for (const char* key : {"input", "expected", "actual", "errors", "diagnosis", "size",
                            "shrink_runs", "first_wrong_move", "line", "path"}) {
        json[key] = nullptr;
    }
    json["mutants"] = Json::array();
    json["hints"] = Json::array();
    if (inquiry.counterexample) add_counterexample(json, game, *inquiry.counterexample);
    return json_text(json);
}

int run_check(const Games& games, const Arguments& arguments) {
    report_own_crashes();
    const ErasedGame& game = require_game(games, arguments.positionals[0]);
    require_one_program(arguments);
    const SubjectOptions settings = subject_options(arguments);
    const InquiryOptions options = inquiry_options(game, arguments);
    const bool json = arguments.has("--json");
    print_note(fmt::format("seed {}", options.seed));

    defer_interrupts();
    Runner runner;
    try {
        const Subject subject(build_program(arguments, runner), settings, runner);
        const Inquiry inquiry = inquire(game, subject, options);
        print_result(
            json ? inquiry_json(game.info(), inquiry, inquiry_headline(subject, inquiry))
                 : inquiry_text(game, subject, inquiry, arguments.program, wants_colour(stdout)));
        if (!inquiry.counterexample) return exit_code::nothing_found;
        return inquiry.counterexample->saving_failed ? exit_code::tool_failed : exit_code::finding;
    } catch (const CompileError& error) {
        const Inquiry inquiry{.verdict = Verdict::compile_error, .seed = options.seed};
        if (json) print_result(inquiry_json(game.info(), inquiry, error.what()));
        throw InputError(fmt::format("compile-error in {}\n\n{}",
                                     path_text(arguments.positionals[1]),
                                     abridged(error.what(), 60)));
    }
}

}  // namespace

Command check_command() {
    return {
        .name = "check",
        .summary = "Find the smallest input on which your own program fails",
        .usage = "GAME (SOURCE | -- COMMAND...)",
        .fewest_positionals = 1,
        .most_positionals = 2,
        .options =
            {{"--time", "T", "Search for this long (default: 10s)"},
             {"--cases", "N", "Search this many inputs"},
             {"--shrink-time", "T", "Shrink for at most this long (default: 20s)"},
             {"--shrink-runs", "N", "Shrink for at most this many runs; 0 turns shrinking off"},
             {"--timeout", "T", "Time for one run (default: 2s if native, otherwise 10s)"},
             {"--memory", "SIZE", "Memory for one run (default: 1G if native, otherwise 2G)"},
             {"--input", "FILE", "Try this input alone"},
             {"--dir", "DIR", "Where failures are saved (default: lockstep-failures)"},
             {"--compile-flags", "FLAGS", "More flags for the compiler, or for Python or Node.js"},
             {"--no-sanitize", nullptr, "Do not look for undefined behaviour in C and C++"},
             {"--ignore-debug", nullptr, "Compare only the last tokens of the output"},
             {"--input-name", "NAME", "Also supply each input as a file of this name"},
             seed_option,
             {"--jobs", "J", "Runs at a time (default: one for each core)"},
             json_option},
        .examples = {"check shark my_solution.cpp", "check monomino Main.java --time 1m",
                     "check monomino2 -- pypy3 solution.py"},
        .run = run_check,
        .takes_command_after_dashes = true};
}

}  // namespace lockstep::detail
