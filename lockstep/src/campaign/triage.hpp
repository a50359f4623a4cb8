#pragma once

#include <lockstep/any_game.hpp>

#include "lockstep/src/campaign/store.hpp"
#include "lockstep/src/campaign/variants.hpp"

#include <functional>
#include <map>
#include <string>
#include <vector>

namespace lockstep::detail {

// Keeps one finding for each bug of a campaign, with the smallest input seen.
class Triage {
public:
    Triage(const Games& games, Store& store) : games_(games), store_(store) {}

    // Says which of the earlier runs' findings are fixed. Each runs under the limits that `adjust`
    // makes of its own.
    void replay_earlier(const std::function<Limits(const Limits&)>& adjust);

    // From now on, the game may have several findings with one identity. Its workers can count
    // their repeats with what this returns, which settle() keeps up to date.
    const KnownFailures& tell_apart(const std::string& game, const Guide* guide);

    // If the bug is new, it is on disk and announced when this returns. Returns its folder's name.
    std::string record(FiledFinding fresh);

    // Confirms and shrinks what has been recorded since the last call.
    void settle();

private:
    Executor executor_for(const Finding& finding) const;
    FiledFinding* find(const Finding& finding);
    bool has_variants(const Finding& finding) const;
    void file(FiledFinding& filed);
    void settle_new(FiledFinding& filed);
    void settle_rival(FiledFinding& filed, FiledFinding rival);

    const Games& games_;
    Store& store_;
    std::map<std::string, Variants> variants_;  // by game
    std::vector<FiledFinding> rivals_;  // repeats that may give a better input than the one kept
};

}  // namespace lockstep::detail
