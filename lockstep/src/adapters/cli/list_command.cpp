#include "lockstep/src/adapters/cli/command.hpp"
#include "lockstep/src/subject/catalogue.hpp"
#include "lockstep/src/support/json.hpp"
#include "lockstep/src/support/terminal.hpp"
#include "lockstep/src/support/text.hpp"
#include "lockstep/src/support/unicode.hpp"

#include <fmt/format.h>

namespace lockstep::detail {
namespace {

Json subject_json(const SubjectInfo& info) {
    const auto mutants = mapped(engines_of_kind(info, EngineKind::mutant),
                                [&](EngineId id) { return mutant_name(info.engines[id]); });

    return {{"name", info.name},
            {"engines", engine_names(info)},
            {"mutants", mutants},
            {"generators", mapped(info.generators, &GeneratorInfo::name)},
            {"invariants", info.invariants},
            {"relations", info.relations},
            {"features", info.features}};
}

std::string subject_text(const SubjectInfo& info) {
    if (!info.words.names_engines) return info.name + ": " + info.summary;
    std::vector<std::vector<std::string>> engines;
    std::vector<std::vector<std::string>> mutants;
    for (EngineId id = 0; id < info.engines.size(); ++id) {
        const auto& [name, kind, options, explorable] = info.engines[id];
        std::string about = id == oracle_id ? "the reference" : options.description;
        if (engine_named(info, options.alias) == id) about += " (also: " + options.alias + ")";
        if (!options.available) about += " (not on this CPU)";
        (kind == EngineKind::mutant ? mutants : engines).push_back({name, about});
    }
    std::string text = info.name + (info.summary.empty() ? "" : ": ") + info.summary + '\n';
    const auto section = [&](const char* title, const std::string& lines) {
        if (!lines.empty()) text += fmt::format("  {}\n{}", title, indented(lines, "    "));
    };
    section("engines", table(engines, "ll"));
    section("generators", joined(mapped(info.generators, &GeneratorInfo::name)));
    section("invariants", joined(info.invariants));
    section("relations", joined(info.relations));
    section("mutants", table(mutants, "ll"));
    return text;
}

int run_list(const Catalogue& catalogue, const Arguments& arguments) {
    Json all = Json::array();
    std::vector<std::string> texts;
    for (const Subject* const subject : catalogue.subjects) {
        all.push_back(subject_json(subject->info()));
        texts.push_back(subject_text(subject->info()));
    }
    print_result(arguments.has("--json") ? json_text({{"games", all}})
                                         : indented(printable(joined(texts, "\n")), ""));
    return exit_code::nothing_found;
}

}  // namespace

Command list_command() {
    return {.name = "list",
            .summary = "List the {subjects}, with all that they have",
            .usage = "",
            .options = {json_option},
            .examples = {"list"},
            .run = run_list};
}

}  // namespace lockstep::detail
