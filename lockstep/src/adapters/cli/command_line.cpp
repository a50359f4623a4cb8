#include <lockstep/command_line.hpp>

#include <lockstep/detail/erased_game.hpp>
#include <lockstep/reader.hpp>

#include "lockstep/src/adapters/cli/command.hpp"
#include "lockstep/src/game/catalogue.hpp"
#include "lockstep/src/support/terminal.hpp"
#include "lockstep/src/support/unicode.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <csignal>

namespace lockstep::detail {
namespace {

std::vector<Command> all_commands(const Games& games) {
    if (are_properties(games)) {
        return {fuzz_command(), report_command(), replay_command(),
                list_command(), gen_command(),    decode_command()};
    }
    return {
        fuzz_command(),    report_command(), replay_command(), prove_command(),
        mutants_command(), check_command(),  show_command(),   list_command(),
        solve_command(),   gen_command(),    decode_command(),
    };
}

// The first word that is neither an option nor an option's value.
auto find_command_word(std::vector<std::string>& words, const std::vector<Command>& commands) {
    const auto takes_value = [&](const std::string& word) {
        return std::ranges::any_of(commands, [&](const Command& command) {
            return std::ranges::any_of(command.options, [&](const Option& option) {
                return option.value != nullptr && word == option.name;
            });
        });
    };
    auto word = words.begin();
    while (word != words.end() && word->starts_with('-')) {
        word += takes_value(*word) && word + 1 != words.end() ? 2 : 1;
    }
    return word;
}

int dispatch(std::vector<std::string> words, Arguments& arguments, const Games& games) {
    const std::vector<Command> commands = all_commands(games);
    const std::string program = arguments.program_name();
    const std::string first = words.empty() ? "" : words.front();
    if (first == "--version" || first == "--help" || first == "-h") {
        print_result(first == "--version" ? "lockstep " LOCKSTEP_VERSION "\n"
                                          : overview_help(program, commands, games));
        return exit_code::nothing_found;
    }
    const auto word = find_command_word(words, commands);
    if (word == words.end()) {
        throw InputError("no command\n\n" + overview_help(program, commands, games));
    }
    const auto command =
        std::ranges::find_if(commands, [&](const Command& it) { return *word == it.name; });
    if (command == commands.end()) {
        throw InputError(
            fmt::format("there is no command {}; see {} --help", excerpt(*word), program));
    }
    words.erase(word);
    return run_command(*command, std::move(words), arguments, games);
}

}  // namespace

// It looks at the raw words, so that cmake/programs/cli.cpp can call it before any user's code.
void reserve_output_if_json(int argc, char** argv) {
    for (int i = 1; i < argc && std::string_view(argv[i]) != "--"; ++i) {
        const std::string_view word = argv[i];
        if (word.substr(0, word.find('=')) == json_option.name) reserve_output_for_results();
    }
}

}  // namespace lockstep::detail

int lockstep::run_command_line(int argc, char** argv, const Games& games) {
    using namespace detail;
    std::signal(SIGXFSZ, SIG_IGN);  // a file size limit is then an error, like a full disk
    std::signal(SIGCHLD, SIG_DFL);  // if it is inherited as ignored, children leave no status
    reserve_output_if_json(argc, argv);
    return run_main(argc, argv, [&](std::vector<std::string> words, Arguments& arguments) {
        return dispatch(std::move(words), arguments, games);
    });
}
