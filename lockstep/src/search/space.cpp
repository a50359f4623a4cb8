#include "lockstep/src/search/space.hpp"

#include "lockstep/src/choices/case_text.hpp"
#include "lockstep/src/choices/walk.hpp"
#include "lockstep/src/search/survey.hpp"
#include "lockstep/src/subject/counts.hpp"
#include "lockstep/src/support/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <bit>
#include <numeric>

namespace lockstep::detail {
namespace {

// Of the arguments alone. The rest are for a space that the first do not show to be regular.
constexpr std::array<std::uint64_t, 2> argument_probes = {16, 128};
// A body may be slow. These few always run, and the rest only if it draws.
constexpr std::uint64_t first_probes = 3;
constexpr std::uint64_t most_probes = 1000;
constexpr Seconds probing_time{0.3};
constexpr Seconds trial_time{0.04};

// Each size takes an equal part of the indices.
constexpr std::uint64_t most_sizes = 256;

// The first probe has the longest lists, and so gives a lower bound. The rest give a mean.
void take_routes(Space& space, const std::vector<Route>& routes) {
    if (routes.empty()) return;
    const Route& first = routes.front();
    double sum = 0;
    space.is_regular = true;
    for (const Route& it : routes) {
        sum += &it == &first ? 0 : it.weight / static_cast<double>(routes.size() - 1);
        space.has_sizes = space.has_sizes || it.has_sizes;
        space.has_schedule = space.has_schedule || it.has_schedule;
        space.is_regular = space.is_regular && !it.has_sizes && it.weight == first.weight &&
                           it.choices == first.choices;
        if (!it.obstacle.empty()) space.obstacle = it.obstacle;
    }
    space.count = space.is_regular ? first.weight : std::max(first.weight, sum);
    space.choices = first.choices;
    space.is_plain =
        first.is_plain && space.is_regular && std::ranges::none_of(routes, &Route::draws_late);
}

class Prober {
public:
    Prober(const Lane& lane, const Numbering& numbering, Trials& trials)
        : lane_{lane.executor,
                {{[numbering](std::uint64_t index) { return Enumerated{numbering, index}; }},
                 {lane.task.plan.engines}}},
          trials_(trials) {}

    // Adds to the routes. False if that was cut short.
    bool probe(std::vector<Route>& routes, std::uint64_t limit, bool runs_bodies,
               Seconds time = Seconds::max()) {
        lane_.task.plan.only = runs_bodies ? "" : checks::none;
        lane_.limit = limit;
        lane_.done = {};
        lane_.done.add({0, routes.size()});
        bool goes_on = true;
        trials_.run(lane_, {.time = time}, [&](const Outcome& it) {
            routes.insert(routes.end(), it.routes.begin(), it.routes.end());
            return goes_on = !it.failed() && it.obstacle.empty();
        });
        return goes_on;
    }

private:
    Lane lane_;
    Trials& trials_;
};

}  // namespace

// Shards and later runs must number the cases alike, so that depends on no probe which a lack of
// time may leave out.
Space survey_space(const Lane& lane, const SpaceLimits& limits, Trials& trials) {
    Space space{{0, limits.up_to}};
    if (limits.most_cases < most_enumerable)
        space.numbering.most_options = static_cast<std::uint64_t>(limits.most_cases);
    Prober prober(lane, space.numbering, trials);
    std::vector<Route> of_arguments;
    for (const std::uint64_t probes : argument_probes) {
        if (space.is_regular || !space.obstacle.empty()) break;
        if (!prober.probe(of_arguments, probes, false))
            space.obstacle = "its arguments cannot be drawn";
        take_routes(space, of_arguments);
    }
    if (!space.fits(limits.most_cases)) return space;
    const auto argument_count = static_cast<std::uint64_t>(space.is_regular ? space.count : 1);

    std::vector<Route> whole;
    const bool is_sound = !limits.runs_bodies || prober.probe(whole, first_probes, true);
    std::uint64_t largest = is_sound ? 0 : limits.up_to;
    for (const auto& routes : {of_arguments, whole}) {
        for (const Route& it : routes)
            largest = std::max(largest, it.has_schedule ? limits.up_to : it.size);
    }
    // A list that few cases draw must come by size too, where that costs little.
    if (largest == 0 && space.count < 1e6) largest = std::min<std::uint64_t>(limits.up_to, 16);
    if (limits.up_to != no_bound) space.numbering.last_size = std::min(largest, most_sizes);
    const std::uint64_t unit = std::bit_floor(widest_span / argument_count);
    space.numbering.span = argument_count * unit;
    const bool draws_late = std::ranges::any_of(whole, &Route::draws_late);
    if (space.is_regular && space.numbering.last_size == 0 && !draws_late) space.stride = unit;
    if (draws_late) {
        if (is_sound) prober.probe(whole, most_probes, true, probing_time);
        take_routes(space, whole);
    }
    space.is_plain = space.is_plain && space.stride == unit;
    return space;
}

Lane enumerating(Lane lane, const Space& space, Shard shard, bool proves) {
    // So many that each shard gets a like mix. A prime, so that few wide cases are spread too.
    constexpr std::uint64_t blocks_each = 4099;
    Enumeration all{space.numbering, space.stride, 1, shard};
    all.block = std::max<std::uint64_t>(
                    space.numbering.span / space.stride / blocks_each / shard.count, 1) *
                space.stride;
    if (proves && space.is_plain) all.sides = space.choices;
    if (proves && !space.choices.empty()) all.banded = space.choices.front();
    const auto number = [all = Enumeration{all.numbering, all.stride, all.block, shard}](
                            std::uint64_t index) { return all.number_at(index); };
    lane.task = {
        .source = {.at = [number, numbering = all.numbering](
                             std::uint64_t index) { return Enumerated{numbering, number(index)}; },
                   .number = number},
        .plan = {lane.task.plan.engines},
        .measures = true,
        .enumeration = all};
    lane.limit = all.limit();
    return lane;
}

Source without_repeats(Source generated, const Space& of_arguments, std::uint64_t seed) {
    if (!of_arguments.is_regular || !of_arguments.fits(most_enumerable)) return generated;
    const auto count = static_cast<std::uint64_t>(of_arguments.count);
    const std::uint64_t first = std::max<std::uint64_t>(count / 64, 100);
    auto step = static_cast<std::uint64_t>(of_arguments.count * 0.618034);
    while (std::gcd(step, count) != 1) ++step;
    generated.at = [=, at = generated.at, number = generated.number](std::uint64_t index) -> Case {
        const std::uint64_t turn = number(index) - first;
        if (number(index) < first || turn >= count) return at(index);
        return Enumerated{{.span = count, .is_sampled = true},
                          static_cast<std::uint64_t>((Int{turn} * step + seed) % count)};
    };
    return generated;
}

Seconds time_to_enumerate(Lane lane, const Space& space, Trials& trials) {
    // The simplest cases are not typical.
    lane.done.add({0, lane.limit / lane.task.stride() / 8 * 5 * lane.task.stride()});
    Seconds time{0};
    std::uint64_t cases = 0;
    std::uint64_t batches = 0;
    const auto count = [&](const Outcome& it) {
        time += it.case_time;
        cases += it.tally.cases + it.tally.repeats + sum_of(it.tally.rejections);
        ++batches;
        return !it.failed() && it.obstacle.empty();
    };
    trials.run(lane, {.time = trial_time}, count);
    // A batch that took all the time may have filled a table, or waited for a CPU.
    if (batches == 1 && time > trial_time / 2 && !trials.has_failed())
        trials.run(lane, {.time = 2 * time}, count);
    const auto shards = static_cast<double>(lane.task.enumeration->shard.count);
    return time * space.count / shards / static_cast<double>(std::max<std::uint64_t>(cases, 1));
}

std::string count_text(const Space& space) {
    if (space.count > most_enumerable)
        return with_replaced(fmt::format("about {:.2g} cases", space.count), "e+", "e");
    return (space.is_regular ? "" : "about ") +
           counted(static_cast<std::uint64_t>(space.count), "case");
}

std::string progress_of_proof(std::uint64_t done, std::uint64_t all, std::uint64_t recent,
                              Seconds time) {
    if (done >= all) return counted(done, "case") + ", which is more than the estimate";
    std::string text = fmt::format("{} of {}", percent_text(done, all), counted(all, "case"));
    if (recent == 0) return text;
    return fmt::format(
        "{}  {} left", text,
        duration_text(time * static_cast<double>(all - done) / static_cast<double>(recent)));
}

void describe_worst(const Executor& executor, Worst& worst) {
    if (worst.exists())
        worst.text = shown_part(text_to_read(executor, drawn_input(worst.source), false));
}

}  // namespace lockstep::detail
