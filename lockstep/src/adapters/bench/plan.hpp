#pragma once

#include <lockstep/any_game.hpp>
#include <lockstep/detail/erased_game.hpp>

#include <cstdint>
#include <string>
#include <vector>

// Which benchmarks a run has.

namespace lockstep::detail::bench {

struct TimedEngine {
    EngineId id;
    std::string name;  // the engine's own, or its alias
};

// One workload, and the engines that are timed on it.
struct Group {
    const ErasedGame* game;
    std::size_t workload;
    std::vector<TimedEngine> engines;

    const std::string& game_name() const { return game->info().name; }
    const std::string& workload_name() const { return game->info().workloads[workload]; }
    std::string benchmark_name(const TimedEngine& engine) const {
        return game_name() + '/' + engine.name + '/' + workload_name();
    }
};

// What the filter matches, read as Google Benchmark reads it. An engine that answers to an alias is
// entered under both names. Throws InputError if the filter is malformed, or matches nothing.
std::vector<Group> matching_groups(const Games& games, const std::string& filter);

// Fit for a table of ratios: the oracle comes first, and each engine once, under its own name.
std::vector<Group> against_oracle(std::vector<Group> groups);

}  // namespace lockstep::detail::bench
