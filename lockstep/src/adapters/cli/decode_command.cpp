#include "lockstep/src/adapters/cli/command.hpp"
#include "lockstep/src/search/survey.hpp"
#include "lockstep/src/subject/catalogue.hpp"
#include "lockstep/src/support/files.hpp"
#include "lockstep/src/support/terminal.hpp"

namespace lockstep::detail {
namespace {

int run_decode(const Catalogue& catalogue, const Arguments& arguments) {
    const Subject& subject = require_subject(catalogue.subjects, arguments.positionals[0]);
    const std::string file = read_file(arguments.positionals[1]);
    const Bytes bytes(file.begin(), file.end());
    const Executor executor = make_executor(subject, {}, generous_limits);
    print_result(text_to_read(executor, describe(executor, bytes), true));
    return exit_code::nothing_found;
}

}  // namespace

Command decode_command() {
    return {.name = "decode",
            .summary = "Turn a libFuzzer crash file into an ordinary case",
            .usage = "{SUBJECT} FILE",
            .options = {},
            .examples = {"decode {name} crash-3f9a > crash.in"},
            .run = run_decode};
}

}  // namespace lockstep::detail
