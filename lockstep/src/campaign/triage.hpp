#pragma once

#include <lockstep/any_game.hpp>

#include "lockstep/src/campaign/store.hpp"

#include <cstdint>
#include <map>
#include <string>
#include <vector>

namespace lockstep::detail {

// Turns a campaign's failures into findings: one for each kind, with the smallest input seen.
class Triage {
public:
    Triage(const Games& games, Store& store, const Limits& limits)
        : games_(games), store_(store), limits_(limits) {}

    // Says which of the earlier runs' findings are fixed.
    void replay_earlier();

    // If the failure's kind is new, it is on disk and announced when this returns.
    void record(const ErasedGame& game, const AnyCase& input, std::uint64_t number,
                const Failure& failure);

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
    Limits limits_;
    std::vector<std::string> uncounted_;
    // Repeats that may give a better input than the finding has, by its folder.
    std::map<Path, FiledFinding> rivals_;
};

}  // namespace lockstep::detail
