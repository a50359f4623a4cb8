#include <lockstep/command_line.hpp>

#include <lockstep/detail/mains.hpp>

#include "lockstep/src/adapters/cli/command.hpp"
#include "lockstep/src/execute/afresh.hpp"
#include "lockstep/src/simulation/simulation.hpp"
#include "lockstep/src/support/terminal.hpp"
#include "lockstep/src/support/traps.hpp"

#include <csignal>

namespace lockstep::detail {

// It looks at the raw words, so that cmake/programs/cli.cpp can call it before any user's code.
void reserve_output_if_json(int argc, char** argv) {
    for (int i = 1; i < argc && std::string_view(argv[i]) != "--"; ++i) {
        const std::string_view word = argv[i];
        if (word.substr(0, word.find('=')) == json_option.name) reserve_output_for_results();
    }
}

namespace {

int run_with(std::vector<Command> commands, int argc, char** argv, const Catalogue& catalogue) {
    serve_if_fresh_worker(catalogue.subjects);
    users_traps = disable_traps();
    // A file size limit is then an error, like a full disk. Children would inherit SIG_IGN.
    std::signal(SIGXFSZ, [](int) {});
    std::signal(SIGCHLD, SIG_DFL);  // if it is inherited as ignored, children leave no status
    reserve_output_if_json(argc, argv);
    commands.insert(commands.begin(), {fuzz_command(), report_command(), replay_command()});
    commands.insert(commands.end(), {list_command(), gen_command(), decode_command()});
    return run_program(argc, argv, commands, catalogue);
}

}  // namespace

int run_commands(int argc, char** argv, const Subjects& subjects) {
    return run_with({prove_properties_command(), export_command(), coverage_command()}, argc, argv,
                    {subjects});
}

}  // namespace lockstep::detail

int lockstep::run_command_line(int argc, char** argv, const Games& games) {
    using namespace detail;
    return run_with(
        {prove_command(), mutants_command(), check_command(), show_command(), solve_command()},
        argc, argv, {subjects_of(games), games});
}
