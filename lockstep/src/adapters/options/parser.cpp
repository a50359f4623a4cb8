#include "lockstep/src/adapters/options/command.hpp"

#include <lockstep/reader.hpp>

#include "lockstep/src/support/unicode.hpp"

#include <fmt/format.h>
#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

#include <algorithm>

namespace lockstep::detail {
namespace {

// CLI11 reads the options, as text, and the other words are returned. It gets no positionals of its
// own, because it would split a file name such as "[1,2]".
std::vector<std::string> parse_options(const Command& command, std::vector<std::string> words,
                                       Arguments& arguments) {
    const bool wraps_library = command.is_library_flag != nullptr;
    CLI::App parser;
    parser.allow_extras();
    for (const Option& option : command.options) {
        if (option.value == nullptr) {
            parser.add_flag(option.name)->disable_flag_override();
            continue;
        }
        parser.add_option(option.name)->expected(1)->take_all();
        const auto word = std::ranges::find(words, option.name);
        if (word != words.end() &&
            (word + 1 == words.end() || (wraps_library && word[1].starts_with("--")))) {
            throw InputError(*word + " needs a value");
        }
    }
    std::ranges::reverse(words);
    parser.parse(std::move(words));
    for (const Option& option : command.options) {
        const auto& values = parser.get_option(option.name)->results();
        if (values.empty()) continue;
        if (option.value != nullptr && values.size() > 1 && !wraps_library && !option.repeats) {
            throw InputError(fmt::format("{} is given more than once", option.name));
        }
        if (std::ranges::count(values, "") != 0)
            throw InputError(fmt::format("{} is empty", option.name));
        arguments.options[option.name] = values;
    }
    return parser.remaining();
}

}  // namespace

bool parse_arguments(const Command& command, std::vector<std::string> words, Arguments& arguments) {
    if (const auto dashes = std::ranges::find(words, "--"); dashes != words.end()) {
        arguments.after_dashes.assign(dashes + 1, words.end());
        words.erase(dashes, words.end());
    }
    try {
        words = parse_options(command, std::move(words), arguments);
    } catch (const CLI::CallForHelp&) {
        return false;
    } catch (const CLI::ParseError& error) {
        throw InputError(error.what());
    }
    auto& positionals = arguments.positionals;
    for (const std::string& word : words) {
        if (command.is_library_flag != nullptr && command.is_library_flag(word)) {
            arguments.library_flags.push_back(word);
        } else if (word.size() > 1 && word[0] == '-') {
            throw InputError("unknown option " + excerpt(word));
        } else {
            positionals.push_back(word);
        }
    }
    if (!command.takes_command_after_dashes) {
        std::ranges::move(std::exchange(arguments.after_dashes, {}), back_inserter(positionals));
    }
    if (positionals.size() < command.fewest_positionals) throw InputError("too few arguments");
    if (positionals.size() > command.most_positionals) {
        throw InputError("unexpected argument " + excerpt(positionals[command.most_positionals]));
    }
    return true;
}

}  // namespace lockstep::detail
