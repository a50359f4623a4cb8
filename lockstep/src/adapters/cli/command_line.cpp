#include <lockstep/command_line.hpp>

#include <lockstep/reader.hpp>

#include "lockstep/src/adapters/cli/command.hpp"
#include "lockstep/src/support/files.hpp"
#include "lockstep/src/support/interrupt.hpp"
#include "lockstep/src/support/terminal.hpp"
#include "lockstep/src/support/text.hpp"
#include "lockstep/src/support/unicode.hpp"

#include <fmt/format.h>
#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

#include <algorithm>
#include <csignal>

namespace lockstep::detail {
namespace {

std::vector<Command> all_commands() {
    return {
        fuzz_command(),    report_command(), replay_command(), prove_command(),
        mutants_command(), check_command(),  show_command(),   list_command(),
        solve_command(),   gen_command(),    decode_command(),
    };
}

std::string program_name(const Arguments& arguments) {
    return path_text(Path(arguments.program).filename());
}

std::string overview(const std::string& program, const std::vector<Command>& commands) {
    std::vector<std::vector<std::string>> summaries;
    std::string examples;
    for (const Command& command : commands) {
        summaries.push_back({command.name, command.summary});
        examples += fmt::format("  {} {}\n", program, command.examples.front());
    }
    return fmt::format(
        "Runs fast engines beside a plain oracle, and shrinks any input on which they differ.\n\n"
        "Usage: {0} COMMAND [ARGUMENTS] | COMMAND --help | --version\n\nCommands:\n{1}\n"
        "Examples:\n{2}\nExit: 0 nothing found, 1 a finding, 2 bad usage or input, 3 the tool, the "
        "oracle or\nthe disk failed, 128 + signal interrupted.\n",
        program, indented(table(summaries, "ll")), examples);
}

std::string usage(const std::string& program, const Command& command) {
    return fmt::format("{} {}{}{} [OPTIONS]", program, command.name, *command.usage == 0 ? "" : " ",
                       command.usage);
}

std::string help(const std::string& program, const Command& command) {
    std::vector<std::vector<std::string>> options;
    for (const Option& option : command.options) {
        const char* const value = option.value == nullptr ? "" : option.value;
        options.push_back({fmt::format("{} {}", option.name, value), option.help});
    }
    options.push_back({"--help", "Print this"});
    std::string text = fmt::format("{}.\n\nUsage: {}\n\nOptions:\n{}\nExamples:\n", command.summary,
                                   usage(program, command), indented(table(options, "ll")));
    for (const char* example : command.examples) text += fmt::format("  {} {}\n", program, example);
    return text;
}

// CLI11 reads the options, as text. Positionals are left to it as extras, because it would split
// a file name such as "[1,2]".
void parse_options(const Command& command, std::vector<std::string> words, Arguments& arguments) {
    CLI::App parser;
    parser.allow_extras();
    for (const Option& option : command.options) {
        if (option.value == nullptr) {
            parser.add_flag(option.name)->disable_flag_override();
        } else {
            parser.add_option(option.name)->expected(1);
        }
    }
    std::ranges::reverse(words);
    parser.parse(std::move(words));
    for (const Option& option : command.options) {
        const auto& values = parser.get_option(option.name)->results();
        if (values.empty()) continue;
        if (option.value != nullptr && values.size() > 1) {
            throw InputError(fmt::format("{} is given more than once", option.name));
        }
        if (values[0].empty()) throw InputError(fmt::format("{} is empty", option.name));
        arguments.options[option.name] = values[0];
    }
    arguments.positionals = parser.remaining();
}

void parse_arguments(const Command& command, std::vector<std::string> words, Arguments& arguments) {
    const auto refuse = [&](const std::string& problem) {
        throw InputError(fmt::format("{}\nusage: {} (see --help)", problem,
                                     usage(program_name(arguments), command)));
    };
    if (const auto dashes = std::ranges::find(words, "--"); dashes != words.end()) {
        arguments.after_dashes.assign(dashes + 1, words.end());
        words.erase(dashes, words.end());
    }
    try {
        parse_options(command, std::move(words), arguments);
    } catch (const CLI::CallForHelp&) {
        throw;
    } catch (const CLI::ParseError& error) {
        refuse(printable(error.what()));
    }
    auto& positionals = arguments.positionals;
    for (const std::string& word : positionals) {
        if (word.size() > 1 && word[0] == '-') refuse("unknown option " + excerpt(word));
    }
    if (!command.takes_command_after_dashes) {
        std::ranges::move(std::exchange(arguments.after_dashes, {}), back_inserter(positionals));
    }
    if (positionals.size() < command.fewest_positionals) refuse("too few arguments");
    if (positionals.size() > command.most_positionals) {
        refuse("unexpected argument " + excerpt(positionals[command.most_positionals]));
    }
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
    const std::vector<Command> commands = all_commands();
    const std::string program = program_name(arguments);
    const std::string first = words.empty() ? "" : words.front();
    if (first == "--version" || first == "--help" || first == "-h") {
        print_result(first == "--version" ? "lockstep " LOCKSTEP_VERSION "\n"
                                          : overview(program, commands));
        return exit_code::nothing_found;
    }
    const auto word = find_command_word(words, commands);
    if (word == words.end()) throw InputError("no command\n\n" + overview(program, commands));
    const auto command =
        std::ranges::find_if(commands, [&](const Command& it) { return *word == it.name; });
    if (command == commands.end()) {
        throw InputError(
            fmt::format("there is no command {}; see {} --help", excerpt(*word), program));
    }
    words.erase(word);
    try {
        parse_arguments(*command, std::move(words), arguments);
    } catch (const CLI::CallForHelp&) {
        print_result(help(program, *command));
        return exit_code::nothing_found;
    }
    return command->run(games, arguments);
}

}  // namespace
}  // namespace lockstep::detail

int lockstep::run_command_line(int argc, char** argv, const Games& games) {
    using namespace detail;
    std::signal(SIGXFSZ, SIG_IGN);  // a file size limit is then an error, like a full disk
    std::signal(SIGCHLD, SIG_DFL);  // if it is inherited as ignored, children leave no status
    Arguments arguments;
    arguments.program = argc > 0 ? argv[0] : "lockstep";
    const auto complain = [&](const std::exception& error, int code) {
        print_note(fmt::format("{}: {}", program_name(arguments), error.what()));
        return code;
    };
    try {
        const int code = dispatch({argv + std::min(argc, 1), argv + argc}, arguments, games);
        flush_results();
        return code;
    } catch (const InputError& error) {
        return complain(error, exit_code::bad_input);
    } catch (const Interrupted& interruption) {
        return complain(interruption, 128 + interruption.signal);
    } catch (const std::exception& error) {
        return complain(error, exit_code::tool_failed);
    }
}
