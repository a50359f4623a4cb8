#include "lockstep/src/adapters/cli/command.hpp"
#include "lockstep/src/search/survey.hpp"
#include "lockstep/src/subject/catalogue.hpp"
#include "lockstep/src/support/files.hpp"
#include "lockstep/src/support/terminal.hpp"

#include <fmt/format.h>

namespace lockstep::detail {
namespace {

int run_gen(const Catalogue& catalogue, const Arguments& arguments) {
    const Subject& subject = require_subject(catalogue.subjects, arguments.positionals[0]);
    const std::uint64_t count = arguments.count("--count", 1).value_or(1);
    const std::uint64_t seed = arguments.seed();
    const auto folder = arguments.text("--out");
    print_note(fmt::format("seed {}", seed));
    if (folder) make_folder(*folder);

    const Executor executor = make_executor(subject, {}, generous_limits);
    const bool solves = folder && !catalogue.games.empty();
    std::uint64_t written = 0;
    const auto write = [&](const Outcome& it) {
        ++written;
        const std::string text = text_to_read(executor, *it.input, false);
        if (!folder) return print_result(text);
        const Path stem =
            Path(*folder) / fmt::format("{}-{}-{:06}", subject.info().name, seed, it.index());
        write_new(Path(stem) += ".in", text);
        if (solves) write_new(Path(stem) += ".out", it.result.answer);
    };
    for_each_case(executor, Schedule(subject.info(), seed).source(), {0, count}, solves, write);
    if (folder)
        print_note(fmt::format("wrote {} to {}", counted(written, "case"), path_text(*folder)));
    return exit_code::nothing_found;
}

}  // namespace

Command gen_command() {
    return {.name = "gen",
            .summary = "Write the cases that a campaign with the same seed would check",
            .usage = "{SUBJECT}",
            .options = {seed_option,
                        {"--count", "N", "How many (default: 1)"},
                        {"--out", "DIR", "Write .in files here, with any answers as .out files"}},
            .examples = {"gen {name} --seed 7 --count 100 --out cases", "gen {name}"},
            .run = run_gen};
}

}  // namespace lockstep::detail
