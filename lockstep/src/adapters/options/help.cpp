#include "lockstep/src/adapters/options/command.hpp"

#include "lockstep/src/game/catalogue.hpp"
#include "lockstep/src/support/text.hpp"

#include <fmt/format.h>

namespace lockstep::detail {
namespace {

// With the names of the program's own game. Empty if it needs a mutant, and there is none.
std::string example_line(const std::string& program, std::string_view example, const Games& games) {
    std::string game = "GAME";
    std::string engine = oracle_name;
    std::string mutant;
    if (!games.empty()) {
        const GameInfo& info = games.front().erased().info();
        const auto real = engines_of_kind(info, EngineKind::real);
        const auto mutants = engines_of_kind(info, EngineKind::mutant);
        game = shell_word(info.name);
        if (!real.empty()) engine = shell_word(info.engines[real.front()].name);
        if (!mutants.empty()) mutant = shell_word(info.engines[mutants.front()].name);
    }
    if (mutant.empty() && example.find("{mutant}") != std::string_view::npos) return {};
    return fmt::format("  {} {}\n", program,
                       fmt::format(fmt::runtime(example), fmt::arg("game", game),
                                   fmt::arg("engine", engine), fmt::arg("mutant", mutant)));
}

}  // namespace

std::string usage_text(const std::string& program, const Command& command) {
    std::vector<std::string> words = {program, command.name, command.usage, "[OPTIONS]"};
    std::erase(words, "");
    return joined(words, " ");
}

std::string command_help(const std::string& program, const Command& command, const Games& games) {
    std::vector<std::vector<std::string>> options;
    for (const Option& option : command.options) {
        const char* const value = option.value == nullptr ? "" : option.value;
        options.push_back({fmt::format("{} {}", option.name, value), option.help});
    }
    options.push_back({"--help", "Print this"});
    std::string text = fmt::format("{}.\n\nUsage: {}\n\nOptions:\n{}\n", command.summary,
                                   usage_text(program, command), indented(table(options, "ll")));
    if (command.details != nullptr) text.append(command.details) += '\n';
    text += "Examples:\n";
    for (const char* example : command.examples) text += example_line(program, example, games);
    return text;
}

std::string overview_help(const std::string& program, const std::vector<Command>& commands,
                          const Games& games) {
    std::vector<std::vector<std::string>> summaries;
    std::string examples;
    for (const Command& command : commands) {
        summaries.push_back({command.name, command.summary});
        examples += example_line(program, command.examples.front(), games);
    }
    return fmt::format(
        "Runs fast engines beside a plain oracle, and shrinks any input on which they differ.\n\n"
        "Usage: {0} COMMAND [ARGUMENTS] | COMMAND --help | --version\n\nCommands:\n{1}\n"
        "Examples:\n{2}\nExit: 0 nothing found, 1 a finding, 2 bad usage or input, 3 the tool, the "
        "oracle or\nthe disk failed, 128 + signal interrupted.\n",
        program, indented(table(summaries, "ll")), examples);
}

}  // namespace lockstep::detail
