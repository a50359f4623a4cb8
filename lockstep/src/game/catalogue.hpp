#pragma once

#include <lockstep/any_game.hpp>
#include <lockstep/detail/erased_game.hpp>

#include <optional>
#include <string>
#include <string_view>
#include <vector>

// Finds games and engines by the names that users type. Failures are InputErrors that list choices.

namespace lockstep::detail {

// A program has games or properties, never both.
bool are_properties(const Games& games);

const ErasedGame* game_named(const Games& games, std::string_view name);
const ErasedGame& require_game(const Games& games, std::string_view name);

// By name or alias, available or not.
std::optional<EngineId> engine_named(const GameInfo& game, std::string_view name);
// Without a name, the default. The engine is available.
EngineId require_engine(const GameInfo& game, const std::optional<std::string>& name);

// Those that this CPU can run.
std::vector<EngineId> engines_of_kind(const GameInfo& game, EngineKind kind);
// Every name that --engine takes here, other than the mutants'.
std::vector<std::string> engine_names(const GameInfo& game);
// Without its prefix.
std::string mutant_name(const EngineInfo& mutant);

// False only if a worker's memory was overwritten.
bool has_actor(const GameInfo& game, Actor actor);

// An engine's own name, or `the generator "soup"`.
std::string actor_name(const GameInfo& game, Actor actor);

void prepare_engine(const GameInfo& game, EngineId engine);

// A game, and the engines to compare with its oracle.
struct SelectedGame {
    const ErasedGame* game;
    std::vector<EngineId> engines;
};

// Without game names: every game, or every game that has the engine.
// Without an engine: every real one that this CPU can run.
std::vector<SelectedGame> select_games(const Games& games, const std::vector<std::string>& names,
                                       const std::optional<std::string>& engine);

}  // namespace lockstep::detail
