#include "lockstep/src/adapters/options/command.hpp"
#include "lockstep/src/subject/catalogue.hpp"
#include "lockstep/src/support/interrupt.hpp"
#include "lockstep/src/support/terminal.hpp"
#include "lockstep/src/support/text.hpp"
#include "lockstep/src/support/unicode.hpp"

#include <fmt/format.h>
#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

#include <utility>

namespace lockstep::detail {
namespace {

// With the program's own names. Empty if it needs an engine or a mutant, and there is none.
std::string worded(std::string_view help, const Subjects& subjects) {
    const SubjectInfo none;
    const SubjectInfo& info = subjects.empty() ? none : subjects.front()->info();
    const auto first = [&](EngineKind kind) {
        const auto all = engines_of_kind(info, kind);
        return all.empty() || !info.words.names_engines ? ""
                                                        : shell_word(info.engines[all[0]].name);
    };
    const std::string engine = first(EngineKind::real);
    const std::string mutant = first(EngineKind::mutant);
    if (engine.empty() && help.find("{engine}") != help.npos) return {};
    if (mutant.empty() && help.find("{mutant}") != help.npos) return {};
    std::string capitals = info.words.subject;
    for (char& letter : capitals) letter = static_cast<char>(std::toupper(letter));
    return fmt::format(fmt::runtime(help), fmt::arg("subject", info.words.subject),
                       fmt::arg("subjects", info.words.subjects), fmt::arg("SUBJECT", capitals),
                       fmt::arg("name", shell_word(info.name)), fmt::arg("engine", engine),
                       fmt::arg("mutant", mutant));
}

std::string examples_text(const std::string& program, const std::vector<const char*>& examples,
                          const Subjects& subjects) {
    std::string text = "Examples:";
    for (const char* const example : examples) {
        if (const std::string line = worded(example, subjects); !line.empty())
            text += fmt::format("\n  {} {}", program, line);
    }
    return text;
}

// Later versions of CLI11 would wrap a footer of their own, and so break its commands.
std::string help_of(const CLI::App& parser, const std::string& footer) {
    const std::string help = parser.help();
    return fmt::format("{}\n\n{}\n", help.substr(0, help.find_last_not_of('\n') + 1), footer);
}

void add_options(CLI::App& parser, const Command& command, const Subjects& subjects) {
    // CLI11 would take the next option for a value that is missing.
    const auto is_value = [&parser](const std::string& word) {
        const bool is_option =
            word.starts_with("--") && parser.get_option_no_throw(word) != nullptr;
        return word.empty() || is_option ? "needs a value" : "";
    };
    for (const Option& it : command.options) {
        CLI::Option* const option =
            it.value == nullptr ? parser.add_flag(it.name)->disable_flag_override()->take_last()
                                : parser.add_option(it.name)->type_name(it.value)->check(is_value);
        option->description(worded(it.help, subjects));
        if (it.repeats) option->take_all();
        if (it.name == std::string_view("--engine") && !words_for(subjects).names_engines)
            option->group("");
    }
}

// CLI11 gets no positionals of its own, because it would split a file name such as "[1,2]".
void take_results(const CLI::App& parser, const Command& command, Arguments& arguments) {
    for (const Option& it : command.options) {
        const auto& values = parser.get_option(it.name)->results();
        if (!values.empty()) arguments.options[it.name] = values;
    }
    auto& positionals = arguments.positionals;
    for (const std::string& word : parser.remaining()) {
        const bool is_option = word.size() > 1 && word[0] == '-';
        if (is_option && !command.takes_other_options)
            throw CLI::ParseError("unknown option " + excerpt(word), 2);
        (is_option ? arguments.other_options : positionals).push_back(word);
    }
    std::string_view usage = command.usage;
    if (usage.find("[--") == usage.npos)
        std::ranges::move(std::exchange(arguments.after_dashes, {}), back_inserter(positionals));
    usage = usage.substr(0, usage.find(" [--"));
    const auto most = usage.empty() ? 0 : 1 + std::ranges::count(usage, ' ');
    if (std::ssize(positionals) < most - std::ranges::count(usage, '['))
        throw CLI::ParseError("too few arguments", 2);
    if (std::ssize(positionals) > most && usage.find("...") == usage.npos)
        throw CLI::ParseError("unexpected argument " + excerpt(*(positionals.begin() + most)), 2);
}

int run_command(const Command& command, std::vector<std::string> words, Arguments& arguments,
                const Catalogue& catalogue) {
    const Subjects& subjects = catalogue.subjects;
    const std::string program = arguments.program_name();
    const std::string usage =
        trimmed(program + ' ' + command.name + ' ' + worded(command.usage, subjects));
    CLI::App parser(worded(command.summary, subjects) + ".\n", usage);
    parser.allow_extras();
    add_options(parser, command, subjects);
    try {
        parser.parse(std::vector(words.rbegin(), words.rend()));
        take_results(parser, command, arguments);
    } catch (const CLI::CallForHelp&) {
        print_result(
            help_of(parser, command.details + examples_text(program, command.examples, subjects)));
        return exit_code::nothing_found;
    } catch (const CLI::ParseError& error) {
        throw InputError(fmt::format("{}\nusage: {} [OPTIONS] (see --help)", error.what(), usage));
    }
    return command.run(catalogue, arguments);
}

std::string overview(const std::vector<Command>& commands, const std::string& program,
                     const Subjects& subjects) {
    CLI::App parser("Looks for inputs on which code goes wrong, and shrinks them.\n", program);
    parser.add_flag("--version")->description("Print the version");
    std::vector<const char*> examples;
    for (const Command& command : commands) {
        parser.add_subcommand(command.name, worded(command.summary, subjects))->group("Commands");
        examples.push_back(command.examples.front());
    }
    return help_of(parser, examples_text(program, examples, subjects) +
                               "\n\nExit: 0 nothing found, 1 a finding, 2 bad usage or input, 3 "
                               "the tool, the oracle or\n"
                               "the disk failed, 128 + signal interrupted.");
}

// Options may come before the command, which CLI11's own subcommands do not allow.
int dispatch(const std::vector<Command>& commands, std::vector<std::string> words,
             Arguments& arguments, const Catalogue& catalogue) {
    if (commands.size() == 1) return run_command(commands.front(), words, arguments, catalogue);
    const auto takes_value = [&](const std::string& word) {
        return std::ranges::any_of(commands, [&](const Command& command) {
            const auto option = std::ranges::find(command.options, word, &Option::name);
            return option != command.options.end() && option->value != nullptr;
        });
    };
    auto word = words.begin();
    while (word != words.end() && word->starts_with('-'))
        word += takes_value(*word) && word + 1 != words.end() ? 2 : 1;
    const std::string name = word == words.end() ? "" : *word;
    if (const auto command = std::ranges::find(commands, name, &Command::name);
        command != commands.end()) {
        words.erase(word);
        return run_command(*command, words, arguments, catalogue);
    }
    const std::string first = words.empty() ? "" : words.front();
    const std::string help = overview(commands, arguments.program_name(), catalogue.subjects);
    if (first != "--version" && first != "--help" && first != "-h") {
        throw InputError(fmt::format("there is no command{}\n\n{}",
                                     name.empty() ? "" : ' ' + excerpt(name), help));
    }
    print_result(first == "--version" ? "lockstep " LOCKSTEP_VERSION "\n" : help);
    return exit_code::nothing_found;
}

}  // namespace

int run_program(int argc, char** argv, const std::vector<Command>& commands,
                const Catalogue& catalogue) {
    Arguments arguments;
    arguments.program = argc > 0 ? argv[0] : "lockstep";
    std::vector<std::string> words(argv + std::min(argc, 1), argv + argc);
    if (const auto dashes = std::ranges::find(words, "--"); dashes != words.end()) {
        arguments.after_dashes.assign(dashes + 1, words.end());
        words.erase(dashes, words.end());
    }
    const auto complain = [&](const std::exception& error, int code) {
        print_note(fmt::format("{}: {}", arguments.program_name(), error.what()));
        return code;
    };
    try {
        const int code = dispatch(commands, words, arguments, catalogue);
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

}  // namespace lockstep::detail
