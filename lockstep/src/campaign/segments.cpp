#include "lockstep/src/campaign/segments.hpp"

#include "lockstep/src/search/survey.hpp"
#include "lockstep/src/support/terminal.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace lockstep::detail {
namespace {

void explain_new_segment(const CampaignState& state, const SegmentKey& key) {
    const auto same_game = [&](const Segment& it) { return it.key.game == key.game; };
    const auto same_cases = [&](const Segment& it) {
        return same_game(it) && it.key.generators == key.generators;
    };
    const auto same_engine = [&](const Segment& it) {
        return same_cases(it) && it.key.engine == key.engine;
    };
    if (std::ranges::none_of(state.segments, same_game)) return;
    const char* why = "the generators have changed";
    if (std::ranges::any_of(state.segments, same_cases)) why = "--engine has changed";
    if (std::ranges::any_of(state.segments, same_engine))
        why = key.guided ? "guidance is now on" : "guidance is now off";
    print_note(fmt::format("{}: {}, so a new segment begins, with its own digest", key.game, why));
}

}  // namespace

std::size_t open_segment(CampaignState& state, const Executor& executor,
                         const std::vector<EngineId>& engines,
                         const std::optional<std::string>& typed, bool guided) {
    const GameInfo& game = executor.info();
    const Survey survey = survey_generators(executor);
    if (survey.warning) print_note("warning: " + state.warnings.emplace_back(*survey.warning));
    const SegmentKey key{game.name, survey.fingerprint, typed, guided};
    const auto index = static_cast<std::size_t>(
        std::ranges::find(state.segments, key, &Segment::key) - state.segments.begin());
    if (index == state.segments.size()) {
        explain_new_segment(state, key);
        state.segments.push_back(
            {key, {}, {}, {}, game.features, game.coverage, survey.coverage_points});
        state.segments.back().tally.features.resize(game.features.size());
    }
    for (const EngineId id : engines) state.segments[index].note_engine(game.engines[id].name);
    if (game.engines.size() == 1) state.segments[index].note_engine(game.engines.front().name);
    return index;
}

}  // namespace lockstep::detail
