#include "lockstep/src/adapters/cli/command.hpp"
#include "lockstep/src/game/catalogue.hpp"
#include "lockstep/src/support/json.hpp"
#include "lockstep/src/support/terminal.hpp"
#include "lockstep/src/support/text.hpp"
#include "lockstep/src/support/unicode.hpp"

#include <fmt/format.h>

namespace lockstep::detail {
namespace {

std::vector<std::string> generator_names(const GameInfo& game) {
    std::vector<std::string> names;
    names.reserve(game.generators.size());
    for (const GeneratorInfo& generator : game.generators) names.push_back(generator.name);
    return names;
}

Json game_json(const GameInfo& game) {
    std::vector<std::string> mutants;
    for (const EngineId id : engines_of_kind(game, EngineKind::mutant)) {
        mutants.push_back(mutant_name(game.engines[id]));
    }
    return {{"name", game.name},
            {"engines", engine_names(game)},
            {"mutants", mutants},
            {"generators", generator_names(game)},
            {"invariants", game.invariants},
            {"relations", game.relations},
            {"features", game.features}};
}

std::string game_text(const GameInfo& game) {
    if (game.is_property) return game.name + ": " + game.summary;
    std::vector<std::vector<std::string>> engines;
    std::vector<std::vector<std::string>> mutants;
    for (EngineId id = 0; id < game.engines.size(); ++id) {
        const auto& [name, kind, options, reports_frames, explorable] = game.engines[id];
        std::string about = id == oracle_id ? "the reference" : options.description;
        if (engine_named(game, options.alias) == id) about += " (also: " + options.alias + ")";
        if (!options.available) about += " (not on this CPU)";
        (kind == EngineKind::mutant ? mutants : engines).push_back({name, about});
    }
    std::string text = game.name + (game.summary.empty() ? "" : ": ") + game.summary + '\n';
    const auto section = [&](const char* title, const std::string& lines) {
        if (!lines.empty()) text += fmt::format("  {}\n{}", title, indented(lines, "    "));
    };
    section("engines", table(engines, "ll"));
    section("generators", joined(generator_names(game)));
    section("invariants", joined(game.invariants));
    section("relations", joined(game.relations));
    section("mutants", table(mutants, "ll"));
    return text;
}

int run_list(const Games& games, const Arguments& arguments) {
    Json all = Json::array();
    std::vector<std::string> texts;
    for (const AnyGame& game : games) {
        all.push_back(game_json(game.erased().info()));
        texts.push_back(game_text(game.erased().info()));
    }
    print_result(arguments.has("--json") ? json_text({{"games", all}})
                                         : indented(printable(joined(texts, "\n")), ""));
    return exit_code::nothing_found;
}

}  // namespace

Command list_command() {
    return {.name = "list",
            .summary = "List the games with their engines, generators, invariants and mutants",
            .usage = "",
            .fewest_positionals = 0,
            .most_positionals = 0,
            .options = {json_option},
            .examples = {"list"},
            .run = run_list};
}

}  // namespace lockstep::detail
