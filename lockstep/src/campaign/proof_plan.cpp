#include "lockstep/src/campaign/proof_plan.hpp"

#include "lockstep/src/support/terminal.hpp"

#include <fmt/format.h>

namespace lockstep::detail {
namespace {

// For one shard, unless the user gives --time.
constexpr std::chrono::hours longest_proof{24};
// Fewer are not worth timing first.
constexpr double timed_cases = 1000;

std::string advice_for(const Space& space) {
    const std::uint64_t up_to = space.numbering.up_to;
    const char* const domains = "narrow its domains, as with gen::between or a smaller type";
    if (!space.has_sizes || up_to == 0) return domains;
    return (up_to == no_bound
                ? "bound its lists, strings, trees and operations with --up-to N, and "
                : std::string("lower --up-to, or ")) +
           domains;
}

// Sets the obstacle, as the rest of a sentence, unless the proof can finish.
Space weigh(const Selected& selected, std::uint64_t up_to, const RunSettings& settings, Shard shard,
            Trials& trials) {
    const Lane lane{make_executor(*selected.subject, selected.engines, settings.limits({})),
                    {{}, {selected.engines}}};
    Space space = survey_space(lane, {up_to}, trials);
    if (space.obstacle.empty() && space.count > most_enumerable)
        space.obstacle = "it has " + count_text(space);
    if (!space.obstacle.empty()) {
        space.obstacle += "; " + advice_for(space);
        space.numbering.span = std::max<std::uint64_t>(space.numbering.span, 1);
        return space;
    }
    std::string estimate = count_text(space);
    if (space.count > timed_cases) {
        const Seconds time =
            time_to_enumerate(enumerating(lane, space, shard, true), space, trials) /
            static_cast<double>(settings.jobs);
        if (time > Seconds(1))
            estimate += fmt::format(", which would take about {}", duration_text(time));
        if (time > longest_proof && settings.time == Seconds::max()) {
            space.obstacle = fmt::format(
                "it has {}; {}, or split the proof with --shard, or take it in parts with --time "
                "and --dir",
                estimate, advice_for(space));
            return space;
        }
    }
    print_note(selected.subject->info().name + " has " + estimate);
    return space;
}

}  // namespace

Reason plan_proof(const Selected& selected, std::optional<std::uint64_t> up_to, Shard shard,
                  RunSettings& settings) {
    const std::string& name = selected.subject->info().name;
    Trials trials;
    const Space space = weigh(selected, up_to.value_or(no_bound), settings, shard, trials);
    if (!space.obstacle.empty() && !trials.has_failed())
        return fmt::format("{} cannot be proved, as {}", name, space.obstacle);
    settings.proofs.emplace(name, std::pair(space, trials));
    return std::nullopt;
}

}  // namespace lockstep::detail
