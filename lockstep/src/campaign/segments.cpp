#include "lockstep/src/campaign/state.hpp"

#include "lockstep/src/search/survey.hpp"
#include "lockstep/src/support/terminal.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace lockstep::detail {
namespace {

void explain_new_segment(const CampaignState& state, const SegmentKey& key) {
    const auto same_subject = [&](const Segment& it) {
        return it.key.subject == key.subject && !it.scope;
    };
    const auto same_cases = [&](const Segment& it) {
        return same_subject(it) && it.key.generators == key.generators;
    };
    const auto same_engine = [&](const Segment& it) {
        return same_cases(it) && it.key.engine == key.engine;
    };
    if (std::ranges::none_of(state.segments, same_subject)) return;
    const char* why = "the generators have changed";
    if (std::ranges::any_of(state.segments, same_cases)) why = "--engine has changed";
    if (std::ranges::any_of(state.segments, same_engine))
        why = key.guided ? "guidance is now on" : "guidance is now off";
    print_note(
        fmt::format("{}: {}, so a new segment begins, with its own digest", key.subject, why));
}

std::size_t index_of(const CampaignState& state, const SegmentKey& key) {
    return static_cast<std::size_t>(std::ranges::find(state.segments, key, &Segment::key) -
                                    state.segments.begin());
}

void name_engines(Segment& segment, const SubjectInfo& info, const std::vector<EngineId>& engines) {
    segment.words = info.words;
    for (const EngineId id : engines) segment.note_engine(info.engines[id].name);
    if (info.engines.size() == 1) segment.note_engine(info.engines.front().name);
}

}  // namespace

std::size_t open_segment(CampaignState& state, const Executor& executor,
                         const std::vector<EngineId>& engines,
                         const std::optional<std::string>& typed, bool guided) {
    const SubjectInfo& info = executor.info();
    const Survey survey = survey_generators(executor);
    if (survey.warning) print_note("warning: " + state.warnings.emplace_back(*survey.warning));
    const SegmentKey key{info.name, survey.fingerprint, typed, guided};
    const std::size_t index = index_of(state, key);
    if (index == state.segments.size()) {
        explain_new_segment(state, key);
        state.segments.push_back(
            {key, {}, {}, {}, info.features, info.coverage, survey.coverage_points});
        state.segments.back().tally.features.resize(info.features.size());
    }
    name_engines(state.segments[index], info, engines);
    return index;
}

std::size_t open_segment(CampaignState& state, const Lane& lane, const Space& space, bool is_proof,
                         std::uint64_t build) {
    const SubjectInfo& info = lane.executor.info();
    const Enumeration& all = *lane.task.enumeration;
    std::uint64_t hash = combine(build, is_proof ? 1 : 0);
    for (const std::uint64_t it :
         {all.numbering.span, all.numbering.up_to, all.numbering.last_size, all.block})
        hash = combine(hash, it);
    const SegmentKey key{info.name, hash, std::nullopt};
    const std::size_t index = index_of(state, key);
    if (index == state.segments.size()) state.segments.emplace_back().key = key;
    Segment& segment = state.segments[index];
    segment.build = build;
    segment.scope = {is_proof,
                     lane.limit,
                     std::nullopt,
                     static_cast<std::uint64_t>(std::min(space.count, most_enumerable)),
                     {},
                     all.banded,
                     space.has_schedule};
    if (all.numbering.up_to != no_bound) segment.scope->up_to = all.numbering.up_to;
    if (space.is_regular && space.choices.size() <= Box::most_sides)
        segment.scope->choices = space.choices;
    name_engines(segment, info, lane.task.plan.engines);
    return index;
}

void drop_stale_scopes(CampaignState& state, std::uint64_t build) {
    for (std::size_t index = state.segments.size(); index-- > 0;) {
        const Segment& it = state.segments[index];
        if (!it.scope || (it.build == build && !it.done.list().empty())) continue;
        if (it.build != build)
            print_note(it.key.subject +
                       ": the program has changed, so its cases are checked again");
        state.segments.erase(state.segments.begin() + static_cast<std::ptrdiff_t>(index));
        std::erase(state.active, index);
        for (std::size_t& other : state.active) other -= other > index ? 1 : 0;
    }
}

}  // namespace lockstep::detail
