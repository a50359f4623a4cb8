#include "lockstep/src/campaign/segments.hpp"

#include "lockstep/src/execute/supervisor.hpp"
#include "lockstep/src/execute/wire.hpp"
#include "lockstep/src/search/contained.hpp"
#include "lockstep/src/support/terminal.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace lockstep::detail {
namespace {

constexpr std::uint64_t least_probes = 256;

// Code cannot be hashed, so this hashes what it makes: enough cases for every generator to have a
// turn. A change that alters none of them goes unnoticed.
std::uint64_t fingerprint(const ErasedGame& game) {
    const GameInfo& info = game.info();
    std::uint64_t hash = combine(0, game.coverage_points());
    for (const std::string& feature : info.features) hash = hash_text(hash, feature);
    std::uint64_t cycle = 0;
    for (const GeneratorInfo& generator : info.generators) {
        hash = combine(hash_text(hash, generator.name), generator.options.weight);
        cycle += generator.options.weight;
    }
    const Outcome outcome = contain(Limits{}, [&](Beacon& beacon) {
        const Schedule schedule(game, 0);
        for (std::uint64_t number = 0; number < std::max(cycle, least_probes); ++number) {
            beacon.begin(number);
            hash = hash_text(hash, game.print(schedule.case_at(number)));
        }
        return pack(hash);
    });
    if (outcome.death) require_engine_death(game, *outcome.death);
    return unpack<std::uint64_t>(outcome.reply);
}

Segment new_segment(const ErasedGame& game, SegmentKey key) {
    Segment segment;
    segment.key = std::move(key);
    segment.features = game.info().features;
    segment.tally.features.resize(segment.features.size());
    segment.coverage = game.info().coverage;
    segment.coverage_points = game.coverage_points();
    return segment;
}

void explain_new_segment(const CampaignState& state, const SegmentKey& key) {
    const auto same_game = [&](const Segment& it) { return it.key.game == key.game; };
    const auto same_cases = [&](const Segment& it) {
        return same_game(it) && it.key.generators == key.generators;
    };
    if (std::ranges::none_of(state.segments, same_game)) return;
    print_note(fmt::format("{}: {}, so a new segment begins, with its own digest", key.game,
                           std::ranges::any_of(state.segments, same_cases)
                               ? "--engine has changed"
                               : "the generators have changed"));
}

}  // namespace

void open_segments(CampaignState& state, const std::vector<Target>& targets,
                   const std::optional<std::string>& engine) {
    std::vector<std::size_t> active;
    for (const auto& [game, engines] : targets) {
        game->prepare();
        const SegmentKey key{game->info().name, fingerprint(*game), engine};
        const auto index = static_cast<std::size_t>(
            std::ranges::find(state.segments, key, &Segment::key) - state.segments.begin());
        if (index == state.segments.size()) {
            explain_new_segment(state, key);
            state.segments.push_back(new_segment(*game, key));
        }
        for (const EngineId id : engines) {
            state.segments[index].note_engine(game->info().engines[id].name);
        }
        active.push_back(index);
    }
    state.active = std::move(active);
}

}  // namespace lockstep::detail
