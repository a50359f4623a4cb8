#pragma once

#include "lockstep/src/campaign/state.hpp"
#include "lockstep/src/game/catalogue.hpp"

#include <optional>
#include <string>
#include <vector>

namespace lockstep::detail {

// Makes one segment active for each target: the one that has its cases, or else a new one.
void open_segments(CampaignState& state, const std::vector<Target>& targets,
                   const std::optional<std::string>& engine);

}  // namespace lockstep::detail
