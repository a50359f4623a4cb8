#include "lockstep/src/game/catalogue.hpp"

#include "lockstep/src/support/text.hpp"
#include "lockstep/src/support/unicode.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace lockstep::detail {

bool are_properties(const Games& games) {
    return !games.empty() && games.front().erased().info().is_property;
}

const ErasedGame* game_named(const Games& games, std::string_view name) {
    for (const AnyGame& game : games) {
        if (game.erased().info().name == name) return &game.erased();
    }
    return nullptr;
}

const ErasedGame& require_game(const Games& games, std::string_view name) {
    if (const ErasedGame* game = game_named(games, name)) return *game;
    std::vector<std::string> names;
    for (const AnyGame& game : games) names.push_back(game.erased().info().name);
    const bool properties = are_properties(games);
    throw InputError(fmt::format("there is no {} {}; the {} are {}",
                                 properties ? "property" : "game", excerpt(name),
                                 properties ? "properties" : "games", joined(names)));
}

std::optional<EngineId> engine_named(const GameInfo& game, std::string_view name) {
    for (EngineId id = 0; id < game.engines.size(); ++id) {
        const EngineInfo& engine = game.engines[id];
        const bool by_alias =
            !name.empty() && engine.options.available && engine.options.alias == name;
        if (engine.name == name || by_alias) return id;
    }
    return std::nullopt;
}

EngineId require_engine(const GameInfo& game, const std::optional<std::string>& name) {
    const auto real = engines_of_kind(game, EngineKind::real);
    const auto id = name ? engine_named(game, *name) : real.empty() ? oracle_id : real.front();
    if (!id) {
        throw InputError(
            fmt::format("{} has no engine {}; it has {}, and the mutant:NAME that `list` shows",
                        game.name, excerpt(*name), joined(engine_names(game))));
    }
    if (!game.engines[*id].options.available) {
        throw InputError(fmt::format("this CPU cannot run {}", game.engines[*id].name));
    }
    return *id;
}

std::vector<EngineId> engines_of_kind(const GameInfo& game, EngineKind kind) {
    std::vector<EngineId> ids;
    for (EngineId id = 0; id < game.engines.size(); ++id) {
        if (game.engines[id].kind == kind && game.engines[id].options.available) ids.push_back(id);
    }
    return ids;
}

std::vector<std::string> engine_names(const GameInfo& game) {
    std::vector<std::string> names = {game.engines[oracle_id].name};
    for (const EngineId id : engines_of_kind(game, EngineKind::real)) {
        const std::string& alias = game.engines[id].options.alias;
        if (!alias.empty() && engine_named(game, alias) == id) names.push_back(alias);
        names.push_back(game.engines[id].name);
    }
    return names;
}

std::string mutant_name(const EngineInfo& mutant) {
    return mutant.name.substr(std::string_view(mutant_prefix).size());
}

bool has_actor(const GameInfo& game, Actor actor) {
    if (actor.engine >= game.engines.size()) return false;
    switch (actor.role) {
        case Role::generator: return actor.index < game.generators.size();
        case Role::family: return actor.index < game.families.size();
        case Role::invariant: return actor.index < game.invariants.size();
        case Role::relation: return actor.index < game.relations.size();
        default: return true;
    }
}

std::string actor_name(const GameInfo& game, Actor actor) {
    const auto named = [](const char* role, const std::string& name) {
        return fmt::format("the {} {}", role, excerpt(name, 80));
    };
    switch (actor.role) {
        case Role::engine: return game.engines.at(actor.engine).name;
        case Role::program: return "program";
        case Role::preparation: return "the preparation";
        case Role::generator: return named("generator", game.generators.at(actor.index).name);
        case Role::family: return named("family", game.families.at(actor.index).name);
        case Role::decoder: return "the decoder";
        case Role::parser: return "the parser";
        case Role::printer: return "the printer";
        case Role::shrinker: return fmt::format("shrinker {}", actor.index + 1);
        case Role::invariant: return named("invariant", game.invariants.at(actor.index));
        case Role::drawing: return "describe or draw";
        case Role::relation: return named("relation", game.relations.at(actor.index));
        case Role::counter: return "a target, or the count of features, traits or coverage";
        case Role::rules: break;
    }
    return "a member of the rules";
}

void prepare_engine(const GameInfo& game, EngineId engine) {
    if (const auto& prepare = game.engines[engine].options.prepare) prepare();
}

std::vector<SelectedGame> select_games(const Games& games, const std::vector<std::string>& names,
                                       const std::optional<std::string>& engine) {
    for (const std::string& name : names) require_game(games, name);
    std::vector<SelectedGame> selected;
    for (const AnyGame& any : games) {
        const GameInfo& game = any.erased().info();
        const bool wanted = names.empty() ? !engine || engine_named(game, *engine)
                                          : std::ranges::count(names, game.name) != 0;
        if (!wanted) continue;
        SelectedGame chosen{&any.erased(), engine ? std::vector{require_engine(game, engine)}
                                                  : engines_of_kind(game, EngineKind::real)};
        std::erase(chosen.engines, oracle_id);  // it plays in any case
        selected.push_back(std::move(chosen));
    }
    if (games.empty()) throw InputError("this program has no game or property");
    if (selected.empty()) {
        throw InputError(fmt::format("no game has an engine {}; `list` shows them all",
                                     excerpt(engine.value_or(""))));
    }
    return selected;
}

}  // namespace lockstep::detail
