#pragma once

#include "lockstep/src/campaign/campaign.hpp"

namespace lockstep::detail {

inline constexpr std::uint64_t most_up_to = 1'000'000;

// Adds the subject to the run's proofs, or else says why that could not finish.
Reason plan_proof(const Selected& selected, std::optional<std::uint64_t> up_to, Shard shard,
                  RunSettings& settings);

}  // namespace lockstep::detail
