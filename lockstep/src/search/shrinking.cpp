#include "lockstep/src/search/shrinking.hpp"

namespace lockstep::detail {

Search one_by_one(std::function<bool(const AnyCase&)> still_fails) {
    return [still_fails = std::move(still_fails)](const Candidates<AnyCase>& candidates,
                                                  std::size_t from,
                                                  Budget& budget) -> std::optional<std::size_t> {
        for (std::size_t i = from; i < candidates.count && !budget.spent(); ++i) {
            const auto candidate = candidates.at(i);
            if (!candidate) continue;
            ++budget.runs;
            if (still_fails(*candidate)) return i;
        }
        return std::nullopt;
    };
}

AnyCase shrink_case(const ErasedGame& game, AnyCase failing, const Search& search, Budget& budget) {
    for (std::size_t shrinker = 0; shrinker < game.info().shrinkers && !budget.spent();) {
        bool shrunk = false;
        // After a success the search goes on from the same index: those before it have just failed.
        for (std::size_t from = 0; !budget.spent();) {
            const Candidates<AnyCase> candidates = game.candidates(shrinker, failing);
            const auto found = search(candidates, from, budget);
            if (!found) break;
            failing = *candidates.at(*found);
            from = *found;
            shrunk = true;
        }
        shrinker = shrunk ? 0 : shrinker + 1;
    }
    return failing;
}

}  // namespace lockstep::detail
