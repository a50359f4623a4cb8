#pragma once

#include "lockstep/src/campaign/summary.hpp"
#include "lockstep/src/support/json.hpp"

#include <string>

namespace lockstep::detail {

// The keys that a finding has in any command's JSON.
Json finding_json(const Finding& it, const Json& path);

std::string summary_json(const Summary& summary);

}  // namespace lockstep::detail
