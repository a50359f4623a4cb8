#include "lockstep/src/campaign/state.hpp"

#include "lockstep/src/search/survey.hpp"
#include "lockstep/src/support/terminal.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace lockstep::detail {
namespace {

void explain_new_segment(const CampaignState& state, const SegmentKey& key) {
    const auto same_subject = [&](const Segment& it) { return it.key.subject == key.subject; };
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

}  // namespace

std::size_t open_segment(CampaignState& state, const Executor& executor,
                         const std::vector<EngineId>& engines,
                         const std::optional<std::string>& typed, bool guided) {
    const SubjectInfo& info = executor.info();
    const Survey survey = survey_generators(executor);
    if (survey.warning) print_note("warning: " + state.warnings.emplace_back(*survey.warning));
    const SegmentKey key{info.name, survey.fingerprint, typed, guided};
    const auto index = static_cast<std::size_t>(
        std::ranges::find(state.segments, key, &Segment::key) - state.segments.begin());
    if (index == state.segments.size()) {
        explain_new_segment(state, key);
        state.segments.push_back(
            {key, {}, {}, {}, info.features, info.coverage, survey.coverage_points});
        state.segments.back().tally.features.resize(info.features.size());
    }
    state.segments[index].words = info.words;
    for (const EngineId id : engines) state.segments[index].note_engine(info.engines[id].name);
    if (info.engines.size() == 1) state.segments[index].note_engine(info.engines.front().name);
    return index;
}

}  // namespace lockstep::detail
