#pragma once

#include "lockstep/src/adapters/options/command.hpp"
#include "lockstep/src/campaign/campaign.hpp"
#include "lockstep/src/campaign/summary.hpp"

// What the commands that run a campaign share.
namespace lockstep::detail {

// Of --shard. Throws InputError.
std::optional<Shard> parse_shard(const std::optional<std::string>& text);

// However the run ends, what it did is saved and shown. Gives the exit code.
int run_and_show(const Catalogue& catalogue, const std::vector<Selected>& selected,
                 const RunSettings& settings, Store& store,
                 const std::function<void(const Summary&)>& show);

}  // namespace lockstep::detail
