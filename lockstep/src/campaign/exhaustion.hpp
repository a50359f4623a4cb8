#pragma once

#include "lockstep/src/campaign/campaign.hpp"

// When a campaign goes through every case, in place of sampling.
namespace lockstep::detail {

// Nothing unless the subject's cases fit the run's --cases, or its share of the time.
std::optional<Space> space_within_budget(const Lane& lane, const RunSettings& settings,
                                         const CampaignState& state, std::size_t subjects,
                                         Trials& trials);

// "41% of 4,294,967,296 cases  12 s left", for a run of proofs that has done `cases` in that time.
std::string proof_progress(const CampaignState& state, bool counts_failures, std::uint64_t cases,
                           Seconds time);

}  // namespace lockstep::detail
