#include "lockstep/src/adapters/options/command.hpp"

#include <lockstep/reader.hpp>

#include "lockstep/src/support/interrupt.hpp"
#include "lockstep/src/support/terminal.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace lockstep::detail {

int run_main(int argc, char** argv, const Main& body) {
    Arguments arguments;
    arguments.program = argc > 0 ? argv[0] : "lockstep";
    const auto complain = [&](const std::exception& error, int code) {
        print_note(fmt::format("{}: {}", arguments.program_name(), error.what()));
        return code;
    };
    try {
        const int code = body({argv + std::min(argc, 1), argv + argc}, arguments);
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

int run_command(const Command& command, std::vector<std::string> words, Arguments& arguments,
                const Games& games) {
    try {
        if (!parse_arguments(command, std::move(words), arguments)) {
            print_result(command_help(arguments.program_name(), command, games));
            return exit_code::nothing_found;
        }
    } catch (const InputError& error) {
        throw InputError(fmt::format("{}\nusage: {} (see --help)", error.what(),
                                     usage_text(arguments.program_name(), command)));
    }
    return command.run(games, arguments);
}

}  // namespace lockstep::detail
