#pragma once

#include "lockstep/src/campaign/state.hpp"

#include <optional>
#include <string>
#include <vector>

namespace lockstep::detail {

// The index of the segment that has this game's cases, which is new if need be. `typed` is
// --engine.
std::size_t open_segment(CampaignState& state, const Executor& executor,
                         const std::vector<EngineId>& engines,
                         const std::optional<std::string>& typed, bool guided);

}  // namespace lockstep::detail
