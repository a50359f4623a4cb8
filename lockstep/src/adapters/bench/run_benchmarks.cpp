#include <lockstep/bench.hpp>
#include <lockstep/detail/mains.hpp>

#include "lockstep/src/adapters/bench/results.hpp"
#include "lockstep/src/adapters/bench/timing.hpp"
#include "lockstep/src/adapters/options/command.hpp"
#include "lockstep/src/guide/feedback.hpp"
#include "lockstep/src/simulation/simulation.hpp"
#include "lockstep/src/support/files.hpp"
#include "lockstep/src/support/terminal.hpp"
#include "lockstep/src/support/text.hpp"
#include "lockstep/src/support/unicode.hpp"

#include <algorithm>
#include <fstream>
#include <set>

namespace lockstep::detail::bench {
namespace {

std::string cpu_name() {
    std::ifstream info("/proc/cpuinfo");
    for (std::string line; std::getline(info, line);) {
        const std::size_t colon = line.find(": ");
        if (line.starts_with("model name") && colon != std::string::npos) {
            return line.substr(colon + 2);
        }
    }
    return "an unnamed CPU";
}

// What each alias means on this CPU.
std::vector<std::string> back_ends(const std::vector<Group>& groups) {
    std::set<std::string> meanings;
    for (const Group& group : groups) {
        const SubjectInfo& info = group.subject->info();
        for (const std::string& name : engine_names(info)) {
            const std::string& meant = info.engines[*engine_named(info, name)].name;
            if (meant != name) meanings.insert(joined({name, meant}, " is "));
        }
    }
    return {meanings.begin(), meanings.end()};
}

// A comparison of nothing would always pass.
Results load_comparable(const std::string& path, const std::vector<Group>& groups) {
    Results saved = load_results(path);
    for (const Group& group : groups) {
        for (const TimedEngine& engine : group.engines) {
            if (engine.id != oracle_id &&
                std::ranges::count(saved.rows, group.benchmark_name(engine), &Result::name) > 0) {
                return saved;
            }
        }
    }
    throw InputError(printable(path) + " has no benchmark in common with this run");
}

int compare(const Results& saved, const Results& now) {
    if (saved.cpu != now.cpu) {
        print_note("note: the saved run was made on another CPU: " + excerpt(saved.cpu, 80));
    }
    const std::vector<Change> changes = changes_between(saved, now);
    print_result('\n' + changes_table(changes));
    return std::ranges::any_of(changes, &Change::slower) ? exit_code::finding
                                                         : exit_code::nothing_found;
}

int tabulate(const std::vector<Group>& groups, const Settings& settings, bool& all_agree) {
    std::optional<Results> saved;
    if (settings.compare) saved = load_comparable(*settings.compare, groups);
    const std::vector<Loaded> loaded = load_checked(groups, all_agree);
    if (loaded.empty()) return exit_code::finding;
    const Results results{cpu_name(), back_ends(groups), settings.repetitions,
                          measure(loaded, settings.repetitions)};
    print_result(results_table(results));
    if (settings.json) write_file(*settings.json, results_json(results));
    if (settings.svg) write_file(*settings.svg, chart_svg(results));
    return saved ? compare(*saved, results) : exit_code::nothing_found;
}

int run(const Catalogue& catalogue, const Arguments& arguments) {
    const Settings settings = settings_from(arguments);
    const std::string program = arguments.program_name();
    const std::vector<Group> groups =
        matching_groups(catalogue.subjects, start_library(program, settings));
    if (is_instrumented()) {
        print_note(
            "warning: this program holds code from lockstep_instrument(), which runs several "
            "times slower; time a build without it");
    }
    bool all_agree = true;
    int code = exit_code::nothing_found;
    if (!settings.native_report) {
        code = tabulate(against_oracle(groups), settings, all_agree);
    } else if (const auto loaded = load_checked(groups, all_agree); !loaded.empty()) {
        run_natively(loaded, settings.native_file);
    }
    return all_agree ? code : exit_code::finding;
}

Command command() {
    return {
        .name = "",
        .summary = "Check the fast code's answers, then time it beside its oracle",
        .usage = "",
        .options = {{"--json", "FILE", "Save the results"},
                    {"--svg", "FILE", "Draw the ratios, and time against N"},
                    {"--compare", "FILE",
                     "Exit with 1 if a ratio is below the saved one, beyond the noise"},
                    {"--benchmark_repetitions", "N", "Interleaved repetitions (default: 7)"}},
        .examples = {"--json before.json", "--compare before.json --benchmark_filter=/{engine}/",
                     "--benchmark_format=json"},
        .run = run,
        .takes_other_options = true,
        .details = R"(Google Benchmark's other flags work too, such as:
  --benchmark_filter=REGEX   Only the benchmarks whose names match
  --benchmark_min_time=S     Seconds for each benchmark in each repetition
With --benchmark_format, --benchmark_out or --benchmark_list_tests, it prints its own report in
place of the table.

)"};
}

}  // namespace
}  // namespace lockstep::detail::bench

int lockstep::detail::time_subjects(int argc, char** argv, const Subjects& subjects) {
    return run_program(argc, argv, {bench::command()}, {subjects});
}

int lockstep::run_benchmarks(int argc, char** argv, const Games& games) {
    return detail::time_subjects(argc, argv, detail::subjects_of(games));
}
