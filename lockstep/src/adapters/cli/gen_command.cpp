#include "lockstep/src/adapters/cli/command.hpp"
#include "lockstep/src/execute/own_crash.hpp"
#include "lockstep/src/game/catalogue.hpp"
#include "lockstep/src/search/schedule.hpp"
#include "lockstep/src/support/files.hpp"
#include "lockstep/src/support/terminal.hpp"

#include <fmt/format.h>

namespace lockstep::detail {
namespace {

// A user's own file of the same name is never replaced.
void write_new(const Path& path, const std::string& text) {
    if (std::filesystem::exists(path) && read_file(path) != text) {
        throw InputError(path_text(path) +
                         " exists and holds something else; choose another --out");
    }
    write_file(path, text);
}

int run_gen(const Games& games, const Arguments& arguments) {
    report_own_crashes();
    const ErasedGame& game = require_game(games, arguments.positionals[0]);
    const std::uint64_t count = arguments.count("--count", 1).value_or(1);
    const std::uint64_t seed = arguments.seed();
    const auto folder = arguments.text("--out");
    print_note(fmt::format("seed {}", seed));
    if (folder) make_folder(*folder);

    const Schedule schedule(game, seed);
    for (std::uint64_t number = 0; number < count; ++number) {
        const AnyCase input = schedule.case_at(number);
        if (!folder) {
            print_result(game.print(input));
            continue;
        }
        const Path stem =
            Path(*folder) / fmt::format("{}-{}-{:06}", game.info().name, seed, number);
        write_new(Path(stem) += ".in", game.print(input));
        write_new(Path(stem) += ".out", game.solve(oracle_id, input));
    }
    if (folder)
        print_note(fmt::format("wrote {} to {}", counted(count, "case"), path_text(*folder)));
    return exit_code::nothing_found;
}

}  // namespace

Command gen_command() {
    return {.name = "gen",
            .summary = "Write the cases that a campaign with the same seed would check",
            .usage = "GAME",
            .fewest_positionals = 1,
            .most_positionals = 1,
            .options = {seed_option,
                        {"--count", "N", "How many (default: 1)"},
                        {"--out", "DIR",
                         "Write .in files here, with the oracle's answers as .out files"}},
            .examples = {"gen shark --seed 7 --count 100 --out cases", "gen monomino"},
            .run = run_gen};
}

}  // namespace lockstep::detail
