#include "lockstep/src/guide/known_failures.hpp"

#include <algorithm>

namespace lockstep::detail {

bool KnownFailures::can_judge() const {
    constexpr std::uint64_t fewest_cases = 2000;
    return guide != nullptr && guide->cases() >= fewest_cases;
}

std::optional<std::uint16_t> KnownFailures::mark_among(
    std::span<const std::uint16_t> suspects) const {
    constexpr std::uint64_t rare = 32;  // one passing case in this many
    if (!can_judge() || suspects.empty()) return std::nullopt;
    // Of equals the first, since what follows it may only be the reporting of the failure.
    const auto visits = [&](std::uint16_t edge) { return guide->corpus().visits(edge); };
    const std::uint16_t rarest = std::ranges::min(suspects, {}, visits);
    return visits(rarest) * rare <= guide->cases() ? std::optional(rarest) : std::nullopt;
}

bool KnownFailures::is_unheard_of(const KnownFailure& bug, std::uint16_t edge) const {
    return guide->corpus().visits(edge) == 0 && !std::ranges::binary_search(bug.seen, edge);
}

const KnownFailure* KnownFailures::explain(const Failure& failure,
                                           std::span<const std::uint16_t> edges) const {
    const KnownFailure* unmarked = nullptr;
    for (const KnownFailure& bug : bugs) {
        const std::uint16_t operation = failure.actor.index;
        if (!bug.is_kind_of(failure) || bug.operation.value_or(operation) != operation) continue;
        const auto mark = mark_among(bug.suspects);
        if (mark && std::ranges::count(edges, *mark) != 0) return &bug;
        // A bug with no mark takes all the rest, unless they run code that nothing else has.
        const auto is_news = [&](std::uint16_t edge) { return is_unheard_of(bug, edge); };
        if (!mark && unmarked == nullptr &&
            (!can_judge() || bug.seen.empty() || std::ranges::none_of(edges, is_news))) {
            unmarked = &bug;
        }
    }
    return unmarked;
}

}  // namespace lockstep::detail
