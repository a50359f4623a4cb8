#include "lockstep/src/campaign/exhaustion.hpp"

#include "lockstep/src/subject/counts.hpp"

#include <fmt/format.h>

namespace lockstep::detail {

std::optional<Space> space_within_budget(const Lane& lane, const RunSettings& settings,
                                         const CampaignState& state, std::size_t subjects,
                                         Trials& trials) {
    // However slow they are. Shards could not agree on anything that depends on time.
    constexpr double always = 1000;
    constexpr Seconds quickest_case{1e-7};
    if (!lane.executor.info().can_enumerate) return std::nullopt;
    const Seconds share =
        settings.time / 2 * static_cast<double>(settings.jobs) / static_cast<double>(subjects);
    const double most = state.wanted_cases ? static_cast<double>(*state.wanted_cases)
                        : state.shard.count > 1
                            ? always
                            : std::clamp(share / quickest_case, always, most_enumerable);
    const Space space = survey_space(lane, {.most_cases = most}, trials);
    if (!space.fits(most)) return std::nullopt;
    if (state.wanted_cases || space.count <= always) return space;
    return time_to_enumerate(enumerating(lane, space), space, trials) < share ? std::optional(space)
                                                                              : std::nullopt;
}

std::string proof_progress(const CampaignState& state, bool counts_failures, std::uint64_t cases,
                           Seconds time) {
    std::uint64_t done = 0;
    std::uint64_t all = 0;
    for (const std::size_t index : state.active) {
        const Segment& it = state.segments[index];
        const std::uint64_t own = it.tally.cases + sum_of(it.tally.rejections);
        done += own;
        all += it.is_exhausted() || (it.tally.failed > 0 && !counts_failures)
                   ? own
                   : std::max(own + 1, it.scope->estimate / state.shard.count);
    }
    return progress_of_proof(done, all, cases, time);
}

}  // namespace lockstep::detail
