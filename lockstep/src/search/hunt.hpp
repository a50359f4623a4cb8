#pragma once

#include <lockstep/detail/erased_game.hpp>

#include "lockstep/src/execute/worker.hpp"
#include "lockstep/src/search/schedule.hpp"

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

// How soon a schedule's cases catch one engine: exactly what a campaign on one core would do.

namespace lockstep::detail {

struct HuntBudget {
    std::uint64_t cases = UINT64_MAX;
    Seconds time = Seconds::max();
};

struct Hunt {
    std::uint64_t cases = 0;  // the failing one is the last
    Seconds time{0};
    std::optional<Failure> failure;
};

// Throws std::runtime_error if it is the oracle that fails.
Hunt hunt(const ErasedGame& game, const Schedule& schedule, EngineId engine,
          const HuntBudget& budget, const Limits& limits);

// Every property that the engine fails, in the game's order: in the case that caught it, and in a
// few hundred others, so that checks which are seldom the first to fail have their say.
std::vector<std::string> properties_failed(const ErasedGame& game, const Schedule& schedule,
                                           EngineId engine, std::uint64_t caught_in,
                                           const Limits& limits);

}  // namespace lockstep::detail
