#include "lockstep/src/adapters/cli/command.hpp"

#include "lockstep/src/check/programs/helper.hpp"
#include "lockstep/src/check/programs/languages.hpp"

#include <algorithm>
#include <iomanip>
#include <sstream>

namespace lockstep::detail {
namespace {

// Split at spaces, except in a flag that is wholly in double quotes. Other quotes stay, as those of
// -DNAME="text" must.
std::vector<std::string> split_flags(const std::string& text) {
    std::vector<std::string> flags;
    std::istringstream words(text);
    for (std::string word; words >> std::quoted(word);) flags.push_back(word);
    return flags;
}

}  // namespace

Programs build_programs(const Arguments& arguments, Runner& runner) {
    const bool has_source = arguments.after_dashes.empty();
    const Path source = has_source ? arguments.positionals.back() : "";
    const auto flags = split_flags(arguments.text("--compile-flags").value_or(""));
    const Limits given = arguments.limits();
    const Build solution =
        has_source
            ? start_build(source, {flags, !arguments.has("--no-sanitize"), given.memory}, runner)
            : [&] { return program_from_command(arguments.after_dashes, runner); };
    // They are not under test: their limits only keep the check from wedging.
    const Limits limits{std::max(given.timeout, Seconds(10)),
                        std::max(given.memory, std::uint64_t{2} << 30)};

    Programs programs;
    std::vector<std::pair<Helper*, Build>> helpers;
    for (const auto& [role, helper] : {std::pair{"reference", &programs.reference},
                                       {"generator", &programs.generator},
                                       {"validator", &programs.validator},
                                       {"checker", &programs.checker}}) {
        const auto file = arguments.text(std::string("--") + role);
        if (!file) continue;
        BuildOptions options{.sanitize = false, .memory = limits.memory, .role = role};
        if (in_same_language(*file, source)) options.flags = flags;
        helpers.emplace_back(&helper->emplace(Helper{role, *file, {}, &runner, limits}),
                             start_build(*file, options, runner));
    }
    programs.solution = solution();
    for (const auto& [helper, build] : helpers) {
        helper->program = build();
        if (helper->program.is_python)
            helper->server = std::make_shared<PythonServer>(helper->program, runner);
    }
    return programs;
}

}  // namespace lockstep::detail
