#pragma once

#include "lockstep/src/campaign/store.hpp"
#include "lockstep/src/campaign/summary.hpp"
#include "lockstep/src/search/starts.hpp"
#include "lockstep/src/subject/catalogue.hpp"

#include <cstddef>
#include <functional>
#include <map>
#include <optional>
#include <vector>

namespace lockstep::detail {

inline constexpr Seconds usual_campaign_time{10};

struct RunSettings {
    std::optional<std::string> engine;  // as typed
    Seconds time = Seconds::max();
    std::size_t jobs = 1;
    bool keep_going = false;
    bool may_guide = true;
    std::vector<StoredCorpus> imported{};  // from other folders
    StartFiles starts = StartFiles();      // for each subject that can take them
    // If there are any, the run is a proof: it goes through these, and a failure ends only its own.
    std::map<std::string, std::pair<Space, Trials>> proofs{};
    bool counts_failures = false;  // a proof then goes on, unless its case kills the worker
    // Lays the limits that the user gave over these.
    std::function<Limits(const Limits&)> limits;

    bool proves() const { return !proofs.empty(); }
};

// One run: replays the earlier findings, tries the regressions and any corpus, and then checks
// undone cases until they or the time run out, the disk fails, or there is a failure to stop for.
// However that ends, what it did is saved and shown. Gives the exit code.
int run_campaign(const Subjects& subjects, const std::vector<Selected>& selected,
                 const RunSettings& settings, Store& store,
                 const std::function<void(const Summary&)>& show);

}  // namespace lockstep::detail
