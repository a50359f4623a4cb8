#include "lockstep/src/adapters/cli/command.hpp"
#include "lockstep/src/game/catalogue.hpp"
#include "lockstep/src/render/reports/solution_text.hpp"
#include "lockstep/src/solution/hints.hpp"
#include "lockstep/src/solution/languages.hpp"
#include "lockstep/src/support/interrupt.hpp"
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

CheckOptions check_options(const Arguments& arguments) {
    CheckOptions options{.seed = arguments.seed()};
    // A budget in runs is exact, so it lifts the default budget in time.
    if (const auto cases = arguments.count("--cases", 1)) options.search = {*cases};
    if (const auto runs = arguments.count("--shrink-runs")) {
        options.shrinking = {*runs};
        options.explain_time = Seconds::max();
    }
    options.search.time = arguments.duration("--time").value_or(options.search.time);
    options.shrinking.time = arguments.duration("--shrink-time").value_or(options.shrinking.time);
    options.folder = arguments.text("--dir").value_or(options.folder);
    return options;
}

Program build_program(const Arguments& arguments, Runner& runner) {
    if (!arguments.after_dashes.empty()) {
        return program_from_command(arguments.after_dashes, runner);
    }
    const BuildOptions options{split_flags(arguments.text("--compile-flags").value_or("")),
                               !arguments.has("--no-sanitize")};
    return program_from_source(arguments.positionals[1], options, runner);
}

int run_check(const Games& games, const Arguments& arguments) {
    const ErasedGame& game = require_game(games, arguments.positionals[0]);
    require_one_program(arguments);
    const std::string input_name = arguments.text("--input-name").value_or("");
    if (!input_name.empty() && !stays_in_folder(input_name)) {
        throw InputError(fmt::format("--input-name {} must name a file inside the working folder",
                                     excerpt(input_name)));
    }
    // Bad values are refused before anything is compiled.
    const std::size_t jobs = arguments.jobs();
    arguments.limits();
    CheckOptions options = check_options(arguments);
    const Executor oracle = make_executor(game, {}, generous_limits);
    if (const auto file = arguments.text("--input")) options.only_input = load_case(oracle, *file);
    const bool json = arguments.has("--json");
    print_note(fmt::format("seed {}", options.seed));

    defer_interrupts();
    Runner runner;
    try {
        ProgramUnderTest program(build_program(arguments, runner), runner);
        program.limits = arguments.limits(program.limits);
        program.ignore_debug = arguments.has("--ignore-debug");
        program.input_name = input_name;
        program.jobs = jobs;
        const CheckReport report = check_solution(oracle, program, options);
        print_result(
            json ? solution_json(game.info(), report)
                 : solution_text(oracle, program, report, arguments.program, wants_colour(stdout)));
        if (!report.finding) return exit_code::nothing_found;
        return report.saving_failed ? exit_code::tool_failed : exit_code::finding;
    } catch (const CompileError& error) {
        CheckReport report;
        report.seed = options.seed;
        if (json) print_result(solution_json(game.info(), report, error.what()));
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
        .examples = {"check {game} my_solution.cpp", "check {game} Main.java --time 1m",
                     "check {game} -- pypy3 solution.py"},
        .run = run_check,
        .takes_command_after_dashes = true};
}

}  // namespace lockstep::detail
