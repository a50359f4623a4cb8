#include "lockstep/src/adapters/cli/command.hpp"
#include "lockstep/src/game/catalogue.hpp"
#include "lockstep/src/support/files.hpp"
#include "lockstep/src/support/terminal.hpp"

namespace lockstep::detail {
namespace {

int run_decode(const Games& games, const Arguments& arguments) {
    const ErasedGame& game = require_game(games, arguments.positionals[0]);
    const std::string file = read_file(arguments.positionals[1]);
    print_result(game.print(game.decode(std::vector<std::uint8_t>(file.begin(), file.end()))));
    return exit_code::nothing_found;
}

}  // namespace

Command decode_command() {
    return {.name = "decode",
            .summary = "Turn a libFuzzer crash file into an ordinary case",
            .usage = "GAME FILE",
            .fewest_positionals = 2,
            .most_positionals = 2,
            .options = {},
            .examples = {"decode shark crash-3f9a > crash.in"},
            .run = run_decode};
}

}  // namespace lockstep::detail
