#pragma once

#include "lockstep/src/search/shrinking.hpp"
#include "lockstep/src/solution/known_mistakes.hpp"
#include "lockstep/src/solution/subject.hpp"
#include "lockstep/src/support/terminal.hpp"

#include <cstdint>
#include <optional>
#include <unordered_set>
#include <vector>

namespace lockstep::detail {

// Shrinks an input on which an outside program fails. Its runs are dear and ours are cheap, so the
// game's shrinkers come only after candidates that were worked out without the program.
class Reducer {
public:
    // With `timeout`, a run that takes that long counts as one that would never end.
    Reducer(const ErasedGame& game, const Subject& subject, Witness witness, Budget budget,
            std::optional<Seconds> timeout);

    // Cuts a list of moves off after the one that makes it fail.
    void cut_tail();

    // Tries small inputs that share something with the witness: a mutant that is wrong on both, or
    // an event that occurs in both.
    void try_likenesses(KnownMistakes& mistakes);

    // The game's own shrinkers, to a fixed point.
    void apply_shrinkers();

    const Witness& best() const { return best_; }
    std::uint64_t runs() const { return budget_.runs; }
    bool ran_out() const { return budget_.spent(); }

private:
    std::optional<std::size_t> first_failing(const Candidates<AnyCase>& candidates,
                                             std::size_t from = 0);
    bool fails_alike(const Trial& trial) const;

    const ErasedGame& game_;
    const Subject& subject_;
    Witness best_;
    Budget budget_;
    std::optional<Seconds> timeout_;
    std::unordered_set<std::uint64_t> ruled_out_;  // hashes of inputs
    LiveLine progress_;
};

}  // namespace lockstep::detail
