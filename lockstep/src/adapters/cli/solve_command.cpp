#include "lockstep/src/adapters/cli/command.hpp"
#include "lockstep/src/simulation/simulation.hpp"
#include "lockstep/src/subject/cases.hpp"
#include "lockstep/src/support/files.hpp"
#include "lockstep/src/support/terminal.hpp"

namespace lockstep::detail {
namespace {

// In this process: it is a solution like any other, and has to start as quickly.
int run_solve(const Catalogue& catalogue, const Arguments& arguments) {
    const Simulation& game = require_game(catalogue.games, arguments.positionals[0]);
    const EngineId engine = require_engine(game.info(), arguments.text("--engine"));
    prepare_engine(game.info(), engine);
    std::vector<std::string> files(arguments.positionals.begin() + 1, arguments.positionals.end());
    if (files.empty()) files.emplace_back("-");
    int code = exit_code::nothing_found;
    for (const std::string& file : files) {
        try {
            std::string note;
            const Case input = parse(game, {read_file(file), file}, &note);
            if (!note.empty()) print_note(note);
            print_result(game.solve(engine, input));
        } catch (const InputError& error) {
            print_note(error.what());
            code = exit_code::bad_input;
        }
    }
    return code;
}

}  // namespace

Command solve_command() {
    return {.name = "solve",
            .summary = "Print the answer to each input, or to standard input",
            .usage = "GAME [FILE...]",
            .options = {{"--engine", "E", "The engine (default: the best for this CPU)"}},
            .examples = {"solve {name} case.in", "solve {name} --engine oracle < case.in"},
            .run = run_solve};
}

}  // namespace lockstep::detail
