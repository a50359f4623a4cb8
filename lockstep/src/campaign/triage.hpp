#pragma once

#include <lockstep/any_game.hpp>

#include "lockstep/src/campaign/store.hpp"

#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <vector>

namespace lockstep::detail {

// Turns a campaign's failures into findings: one for each kind, with the smallest input seen.
class Triage {
public:
    Triage(const Games& games, Store& store) : games_(games), store_(store) {}

    // Says which of the earlier runs' findings are fixed. Each runs under the limits that `adjust`
    // makes of its own.
    void replay_earlier(const std::function<Limits(const Limits&)>& adjust);

    // If the failure's kind is new, it is on disk and announced when this returns.
    void record(Finding finding, std::uint64_t number);

    // Counts what has been recorded, once its case is done: a case that is redone counts once.
    void commit_counts();

    // Confirms and shrinks what has been recorded since the last call.
    void settle();

private:
    FiledFinding* find(const Path& folder);
    void file(FiledFinding& filed);
    void settle_new(FiledFinding& filed);
    void settle_rival(FiledFinding& filed, FiledFinding rival);

    const Games& games_;
    Store& store_;
    std::vector<std::string> uncounted_;
    // Repeats that may give a better input than the finding has, by its folder.
    std::map<Path, FiledFinding> rivals_;
};

}  // namespace lockstep::detail
