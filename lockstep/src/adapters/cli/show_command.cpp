#include "lockstep/src/adapters/cli/command.hpp"
#include "lockstep/src/execute/executor.hpp"
#include "lockstep/src/render/reports/playback.hpp"
#include "lockstep/src/search/search.hpp"
#include "lockstep/src/simulation/simulation.hpp"
#include "lockstep/src/support/files.hpp"
#include "lockstep/src/support/terminal.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace lockstep::detail {
namespace {

constexpr std::uint64_t most_in_terminal = 100'000;
constexpr std::uint64_t most_on_page = 5'000;
constexpr std::uint64_t last_frame = 1'000'000;  // the Frames before it are held in memory

// Everything is drawn in the worker, one scene at a time.
struct Drawing {
    std::string text;
    std::string page;
    Range range;
    std::size_t length = 0;
};

// By default a page that cannot hold every frame is centred on the first difference.
Range choose_range(const Playback& playback, std::optional<std::uint64_t> from, std::size_t count) {
    const std::size_t difference = playback.first_difference.value_or(0);
    const std::size_t first = from.value_or(difference < count ? 0 : difference - count / 2);
    return {first, std::min(first + count, playback.length())};
}

int run_show(const Catalogue& catalogue, const Arguments& arguments) {
    const Simulation& game = require_game(catalogue.games, arguments.positionals[0]);
    const auto engine_name = arguments.text("--engine");
    const EngineId engine = engine_name ? require_engine(game.info(), engine_name) : oracle_id;
    const auto page = arguments.text("--html");
    const auto from = arguments.count("--from", 0, last_frame);
    const std::uint64_t count =
        arguments.count("--frames", 1, last_frame).value_or(page ? most_on_page : most_in_terminal);
    const std::string file = arguments.positionals.size() > 1 ? arguments.positionals[1] : "-";
    if (std::error_code unrelated; page && std::filesystem::equivalent(*page, file, unrelated)) {
        throw InputError("--html names the input file, which it would overwrite");
    }

    Executor executor = make_executor(game, {engine}, generous_limits, {.generates = false});
    const Input input = load_case(executor, file);
    const std::string title = game.info().name + ": " + (file == "-" ? "standard input" : file);
    const bool colour = wants_colour(stdout);
    std::optional<Play> dead;
    const auto draw = [&] {
        // One scene more than is shown tells whether the play goes on.
        Playback playback =
            game.play_back(dead ? oracle_id : engine, build(game, input.source).value(),
                           std::max(from.value_or(0) + count, most_in_terminal));
        if (dead) playback.other = dead;
        const Range range = choose_range(playback, from, count);
        return Drawing{page ? playback_summary(playback) : playback_text(playback, range, colour),
                       page ? playback_page(playback, range, title, input.text) : "", range,
                       playback.length()};
    };
    const Budget timer;
    contain(executor, [&] { return game.solve(oracle_id, build(game, input.source).value()); });
    executor.limits.timeout = Limits{}.timeout + 20 * timer.elapsed();
    Drawing drawing;
    try {
        drawing = contain(executor, draw);
    } catch (const Breakdown& error) {
        const Actor actor = error.failure.actor;
        if (actor.role != Role::engine || actor.engine == oracle_id) throw;
        dead = {.engine = game.info().engines[engine].name,
                .answer = error.failure.message,
                .died = true};
        drawing = contain(executor, draw);
    }
    const auto& [text, html, range, length] = drawing;
    if (range.empty()) {
        throw InputError(
            fmt::format("--from {} is past the last frame, {}", range.begin, length - 1));
    }
    if (page) write_file(*page, html);
    print_result(text);
    if (page) print_note("wrote " + path_text(*page));
    if (range.end < length) {
        print_note(fmt::format("these are frames {} to {}; --from {} shows what follows",
                               range.begin, range.end - 1, range.end));
    }
    return dead ? exit_code::finding : exit_code::nothing_found;
}

}  // namespace

Command show_command() {
    return {
        .name = "show",
        .summary = "Draw a case step by step",
        .usage = "GAME [FILE]",
        .options = {{"--engine", "E", "Draw this engine beside the oracle, and mark differences"},
                    {"--html", "FILE", "Write a page that steps with the arrow keys"},
                    {"--from", "N", "Start at this frame (default: 0, the start)"},
                    {"--frames", "N", "At most this many (default: 100000, or 5000 on a page)"}},
        .examples = {"show {name} case.in",
                     "show {name} case.in --engine {engine} --html case.html"},
        .run = run_show};
}

}  // namespace lockstep::detail
