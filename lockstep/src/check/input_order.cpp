#include "lockstep/src/check/input_order.hpp"

#include "lockstep/src/core/case_file.hpp"

#include <array>

namespace lockstep::detail {
namespace {

struct Share {
    Focus focus;
    std::size_t first_round;  // short, so that even a very slow program meets the limits
    std::size_t later_rounds;
};

constexpr std::array<Share, 6> shares = {{{Focus::small, 4, 3},
                                          {Focus::rare, 4, 6},
                                          {Focus::limits, 4, 3},
                                          {Focus::extremes, 3, 2},
                                          {Focus::broad, 2, 3},
                                          {Focus::uniform, 1, 1}}};

constexpr std::size_t opening_rounds = 4;

}  // namespace

InputOrder::InputOrder(const ErasedGame& game, std::vector<AnyCase> given)
    : game_(&game), given_(std::move(given)) {}

InputOrder::InputOrder(const ErasedGame& game, std::uint64_t seed, std::vector<AnyCase> first)
    : InputOrder(game, std::move(first)) {
    for (const std::string& text : game.info().regressions) {
        given_.push_back(parse_case(game, text));
    }
    for (const Share& share : shares) {
        // Each focus has a stream of its own, or their first cases would make the same choices.
        Schedule schedule(game, combine(seed, sources_.size()), share.focus);
        if (schedule.empty()) continue;
        opening_.insert(opening_.end(), share.first_round, sources_.size());
        cycle_.insert(cycle_.end(), share.later_rounds, sources_.size());
        sources_.push_back({std::move(schedule)});
    }
    for (std::size_t round = 1; round < opening_rounds; ++round) {
        opening_.insert(opening_.end(), cycle_.begin(), cycle_.end());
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
    Source& source =
        sources_[turn < opening_.size() ? opening_[turn]
                                        : cycle_[(turn - opening_.size()) % cycle_.size()]];
    return source.schedule.case_at(source.drawn++);
}

}  // namespace lockstep::detail
