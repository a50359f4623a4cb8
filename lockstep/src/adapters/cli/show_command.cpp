#include "lockstep/src/adapters/cli/command.hpp"
#include "lockstep/src/execute/own_crash.hpp"
#include "lockstep/src/game/case_file.hpp"
#include "lockstep/src/game/catalogue.hpp"
#include "lockstep/src/render/drawing.hpp"
#include "lockstep/src/render/reports/frames_text.hpp"
#include "lockstep/src/render/reports/playback_page.hpp"
#include "lockstep/src/support/files.hpp"
#include "lockstep/src/support/terminal.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace lockstep::detail {
namespace {

constexpr std::uint64_t most_in_terminal = 100'000;
constexpr std::uint64_t most_on_page = 5'000;
constexpr std::uint64_t last_frame = 1'000'000;  // each is held in memory, with those before it

void print_side_by_side(const Screening& screening, SceneRange range, bool colour) {
    for (std::size_t index = range.first; index < range.end; ++index) {
        Scene ours = Screening::scene(screening.oracle, index);
        Scene theirs = Screening::scene(*screening.other, index);
        const bool differs = screening.differs_at(index);
        if (differs) mark_differences(ours.picture, theirs.picture);
        const std::string own_caption = theirs.caption == ours.caption ? "" : ": " + theirs.caption;
        print_result(fmt::format("frame {}: {}{}\n{}\n", index, ours.caption,
                                 differs ? "  ** DIFFERENT **" : "",
                                 draw({{screening.oracle.engine, ours.picture},
                                       {screening.other->engine + own_caption, theirs.picture}},
                                      colour)));
    }
}

void print_screening(const Screening& screening, SceneRange range) {
    const bool colour = wants_colour(stdout);
    if (screening.compares()) {
        print_side_by_side(screening, range, colour);
    } else {
        const std::span<const Scene> scenes = screening.oracle.scenes;
        print_result(storyboard(scenes.subspan(range.first, range.end - range.first), colour) +
                     '\n');
    }
    print_result(screening.summary());
}

// By default a page that cannot hold every frame is centred on the first difference.
SceneRange choose_range(const Screening& screening, std::optional<std::uint64_t> from,
                        std::size_t count) {
    const std::size_t difference = screening.first_difference().value_or(0);
    const std::size_t first = from.value_or(difference < count ? 0 : difference - count / 2);
    if (first >= screening.length()) {
        throw InputError(
            fmt::format("--from {} is past the last frame, {}", first, screening.length() - 1));
    }
    return {first, std::min(first + count, screening.length())};
}

int run_show(const Games& games, const Arguments& arguments) {
    report_own_crashes();
    const ErasedGame& game = require_game(games, arguments.positionals[0]);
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

    // One scene more than is shown tells whether the play goes on.
    const Screening screening = screen(game, read_case(game, file), engine,
                                       std::max(from.value_or(0) + count, most_in_terminal) + 1);
    const SceneRange range = choose_range(screening, from, count);
    if (page) {
        write_file(*page, screening_page(screening, range, file == "-" ? "standard input" : file));
        print_result(screening.summary());
        print_note("wrote " + path_text(*page));
    } else {
        print_screening(screening, range);
    }
    if (range.end < screening.length()) {
        print_note(fmt::format("these are frames {} to {}; --from {} shows what follows",
                               range.first, range.end - 1, range.end));
    }
    return screening.other && screening.other->died ? exit_code::finding : exit_code::nothing_found;
}

}  // namespace

Command show_command() {
    return {
        .name = "show",
        .summary = "Draw a case step by step",
        .usage = "GAME [FILE]",
        .fewest_positionals = 1,
        .most_positionals = 2,
        .options = {{"--engine", "E", "Draw this engine beside the oracle, and mark differences"},
                    {"--html", "FILE", "Write a page that steps with the arrow keys"},
                    {"--from", "N", "Start at this frame (default: 0, the start)"},
                    {"--frames", "N", "At most this many (default: 100000, or 5000 on a page)"}},
        .examples = {"show shark case.in", "show shark case.in --engine bitboard --html case.html"},
        .run = run_show};
}

}  // namespace lockstep::detail
