#include "lockstep/src/check/input_order.hpp"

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

InputOrder::InputOrder(const SubjectInfo& info, std::uint64_t seed, std::vector<Input> first)
    : first_(std::move(first)) {
    for (const std::string& text : info.regressions) first_.push_back(stored_input(text));
    std::vector<std::size_t> round;
    const auto& generators = info.generators;
    for (const Share& share : shares) {
        // Each focus has a stream of its own, or their first cases would make the same choices.
        const std::uint64_t stream = combine(seed, groups_.size());
        Group group{Schedule(info, stream, share.focus), stream};
        for (std::size_t i = 0; i < generators.size(); ++i) {
            if (generators[i].options.focus == share.focus) group.generators.push_back(i);
        }
        if (group.generators.empty()) continue;
        opening_.insert(opening_.end(), std::max(share.first_round, group.generators.size()),
                        groups_.size());
        round.insert(round.end(), share.opening, groups_.size());
        cycle_.insert(cycle_.end(), share.later, groups_.size());
        groups_.push_back(std::move(group));
    }
    for (std::size_t i = 1; i < opening_rounds; ++i) {
        opening_.insert(opening_.end(), round.begin(), round.end());
    }
}

Source InputOrder::source() const {
    return numbered(
        cycle_.empty() ? first_.size() : UINT64_MAX,
        [*this](std::uint64_t index) { return case_at(index); }, "input");
}

Case InputOrder::case_at(std::uint64_t index) const {
    if (index < first_.size()) return first_[index].source;
    const bool in_opening = index < opening_length();
    const std::span<const std::size_t> turns = in_opening ? opening_ : cycle_;
    std::uint64_t turn = index - (in_opening ? first_.size() : opening_length());
    if (!in_opening) {
        const std::uint64_t taken = std::min<std::uint64_t>(turn - turn / 4, chosen_.size());
        if (turn % 4 != 3 && taken < chosen_.size()) return chosen_[taken].source;
        turn -= taken;
    }
    const std::size_t chosen = turns[turn % turns.size()];
    const auto turns_in = [&](auto part) {
        return static_cast<std::uint64_t>(std::ranges::count(part, chosen));
    };
    const std::uint64_t number =
        turn / turns.size() * turns_in(turns) + turns_in(turns.first(turn % turns.size()));
    const Group& group = groups_[chosen];
    if (!in_opening) return group.schedule.case_at(number);
    // Whatever its weight, each generator takes an equal turn, and starts from its first case.
    const std::size_t count = group.generators.size();
    return Seeded{group.generators[number % count], number / count, combine(group.stream, number)};
}

}  // namespace lockstep::detail
