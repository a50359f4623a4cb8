#pragma once

#include "lockstep/src/campaign/store.hpp"
#include "lockstep/src/campaign/triage.hpp"
#include "lockstep/src/game/catalogue.hpp"

#include <cstddef>
#include <optional>
#include <vector>

namespace lockstep::detail {

struct RunSettings {
    std::optional<Seconds> time;
    std::size_t jobs = 1;
    bool keep_going = false;
    Limits limits;
};

// Hands the undone cases of the active segments to workers, until they or the time run out, the
// disk fails, or there is a failure to stop for. `targets` runs parallel to those segments.
// Throws Interrupted, leaving the state whole but unsaved.
void dispatch_cases(const std::vector<Target>& targets, const RunSettings& settings, Store& store,
                    Triage& triage);

}  // namespace lockstep::detail
