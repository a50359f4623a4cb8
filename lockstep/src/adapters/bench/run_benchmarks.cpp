#include <lockstep/bench.hpp>

#include "lockstep/src/adapters/bench/chart.hpp"
#include "lockstep/src/adapters/bench/comparison.hpp"
#include "lockstep/src/adapters/bench/saved.hpp"
#include "lockstep/src/adapters/bench/table.hpp"
#include "lockstep/src/adapters/bench/timing.hpp"
#include "lockstep/src/adapters/cli/command.hpp"
#include "lockstep/src/game/catalogue.hpp"
#include "lockstep/src/support/files.hpp"
#include "lockstep/src/support/terminal.hpp"
#include "lockstep/src/support/unicode.hpp"

#include <fmt/format.h>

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
std::vector<std::string> back_ends(const std::vector<Heat>& heats) {
    std::set<std::string> meanings;
    for (const Heat& heat : heats) {
        const GameInfo& game = heat.game->info();
        for (const EngineId engine : engines_of_kind(game, EngineKind::real)) {
            const std::string& alias = game.engines[engine].options.alias;
            if (!alias.empty() && engine_named(game, alias) == engine) {
                meanings.insert(alias + " is " + game.engines[engine].name);
            }
        }
    }
    return {meanings.begin(), meanings.end()};
}

// A comparison of nothing would always pass.
Results load_comparable(const std::string& path, const std::vector<Heat>& heats) {
    Results saved = load_results(path);
    for (const Heat& heat : heats) {
        for (const Entrant& entrant : heat.entrants) {
            if (entrant.engine != oracle_id &&
                std::ranges::count(saved.rows, heat.benchmark_name(entrant), &Result::name) > 0) {
                return saved;
            }
        }
    }
    throw InputError(printable(path) + " has no engine and workload in common with this run");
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

int tabulate(const std::vector<Heat>& heats, const Settings& settings) {
    std::optional<Results> saved;
    if (settings.compare) saved = load_comparable(*settings.compare, heats);
    const Results results{cpu_name(), back_ends(heats), settings.repetitions,
                          measure(heats, settings.repetitions)};
    print_result(results_table(results));
    if (settings.json) write_file(*settings.json, results_json(results));
    if (settings.svg) write_file(*settings.svg, chart_svg(results));
    return saved ? compare(*saved, results) : exit_code::nothing_found;
}

int run(const std::string& program, const Settings& settings, const Games& games) {
    if (settings.help) {
        print_result(help_text(program));
        return exit_code::nothing_found;
    }
    const std::vector<Heat> heats = matching_heats(games, start_library(program, settings));
    if (!settings.native_report) return tabulate(against_oracle(heats), settings);
    run_natively(heats);
    return exit_code::nothing_found;
}

}  // namespace
}  // namespace lockstep::detail::bench

int lockstep::run_benchmarks(int argc, char** argv, const Games& games) {
    using namespace detail;
    const std::string program = Path(argc > 0 ? argv[0] : "lockstep-bench").filename();
    const auto complain = [&](const std::exception& error, int code) {
        print_note(fmt::format("{}: {}", program, error.what()));
        return code;
    };
    try {
        const auto settings = bench::parse_settings({argv + std::min(argc, 1), argv + argc});
        const int code = bench::run(program, settings, games);
        flush_results();
        return code;
    } catch (const bench::WrongAnswer& error) {
        return complain(error, exit_code::finding);
    } catch (const InputError& error) {
        return complain(error, exit_code::bad_input);
    } catch (const std::exception& error) {
        return complain(error, exit_code::tool_failed);
    }
}
