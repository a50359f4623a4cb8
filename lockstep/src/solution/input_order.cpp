#include "lockstep/src/solution/input_order.hpp"

#include "lockstep/src/game/case_file.hpp"

#include <algorithm>
#include <array>

namespace lockstep::detail {
namespace {

// Inputs in each round.
struct Share {
    Focus focus;
    std::size_t first_round;  // short, so that even a very slow program meets the limits
    std::size_t opening;
    std::size_t later;
};

constexpr std::array<Share, 6> shares = {{{Focus::small, 3, 2, 3},
                                          {Focus::rare, 5, 6, 6},
                                          {Focus::limits, 5, 3, 3},
                                          {Focus::extremes, 3, 3, 2},
                                          {Focus::broad, 2, 2, 3},
                                          {Focus::uniform, 1, 1, 1}}};

constexpr std::size_t opening_rounds = 4;

}  // namespace

InputOrder::InputOrder(const ErasedGame& game, std::vector<AnyCase> given)
    : game_(&game), given_(std::move(given)) {}

InputOrder::InputOrder(const ErasedGame& game, std::uint64_t seed, std::vector<AnyCase> first)
    : InputOrder(game, std::move(first)) {
    for (const std::string& text : game.info().regressions) {
        given_.push_back(parse_case(game, text));
    }
    std::vector<std::size_t> round;
    const auto& generators = game.info().generators;
    for (const Share& share : shares) {
        // Each focus has a stream of its own, or their first cases would make the same choices.
        const std::uint64_t stream = combine(seed, sources_.size());
        Source source{Schedule(game, stream, share.focus), stream};
        for (std::size_t i = 0; i < generators.size(); ++i) {
            if (generators[i].options.focus == share.focus) source.generators.push_back(i);
        }
        if (source.generators.empty()) continue;
        opening_.insert(opening_.end(), std::max(share.first_round, source.generators.size()),
                        sources_.size());
        round.insert(round.end(), share.opening, sources_.size());
        cycle_.insert(cycle_.end(), share.later, sources_.size());
        sources_.push_back(std::move(source));
    }
    for (std::size_t i = 1; i < opening_rounds; ++i) {
        opening_.insert(opening_.end(), round.begin(), round.end());
    }
}

InputOrder InputOrder::only(const ErasedGame& game, std::vector<AnyCase> inputs) {
    return {game, std::move(inputs)};
}

std::optional<Sample> InputOrder::next() {
    constexpr int most_repeats = 1000;
    for (int repeats = 0; repeats < most_repeats; ++repeats) {
        auto input = draw();
        if (!input) break;
        Sample sample = make_sample(*game_, std::move(*input));
        if (seen_.insert(hash_text(0, sample.text)).second) return sample;
    }
    return std::nullopt;
}

std::optional<AnyCase> InputOrder::draw() {
    if (position_ < given_.size()) return given_[position_++];
    if (sources_.empty()) return std::nullopt;
    const std::size_t turn = position_++ - given_.size();
    if (turn >= opening_.size()) {
        Source& source = sources_[cycle_[(turn - opening_.size()) % cycle_.size()]];
        return source.schedule.case_at(source.scheduled++);
    }
    // Whatever its weight, each generator takes an equal turn, and starts from its first case.
    Source& source = sources_[opening_[turn]];
    const std::size_t number = source.opened++;
    const std::size_t count = source.generators.size();
    Random random(combine(source.stream, number));
    return game_->generate(source.generators[number % count], random, number / count);
}

}  // namespace lockstep::detail
