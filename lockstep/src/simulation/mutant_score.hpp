#pragma once

#include "lockstep/src/search/blame.hpp"

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

// How soon generated cases catch a mutant: as in a campaign, once its regressions pass.
// All of these throw std::runtime_error if it is the oracle that fails.

namespace lockstep::detail {

std::optional<FirstFailure> catch_mutant(const Executor& executor, EngineId mutant,
                                         const Schedule& schedule, Budget& budget,
                                         bool may_guide = false);

struct ScoreSettings {
    std::uint64_t seed = 0;
    std::uint64_t seeds = 1;
    std::uint64_t cases = UINT64_MAX;
    Seconds time = Seconds::max();
    bool shrinks = true;
    std::optional<Focus> focus{};
};

// The worst of each figure, over the seeds.
struct Score {
    bool caught = true;
    std::uint64_t cases = 0;
    Seconds time{0};
    std::vector<std::size_t> sizes;  // of each seed's shrunk input
    std::uint64_t shrink_runs = 0;
    std::optional<FirstFailure> first;  // the first seed's
};

Score score_mutant(const Executor& executor, EngineId mutant, const ScoreSettings& settings);

// Every check that the mutant fails, in the game's order: in the case that caught it, and in a
// few hundred others, so that checks which are seldom the first to fail have their say.
std::vector<std::string> checks_failed(Executor executor, EngineId mutant, std::uint64_t seed,
                                       const FirstFailure& first);

}  // namespace lockstep::detail
