#pragma once

#include <lockstep/detail/erased_game.hpp>

#include <cstdint>
#include <optional>
#include <vector>

namespace lockstep::detail {

// Numbers a game's cases: each depends only on the seed, the game and its number. Generators take
// turns by weight, so each sees its own ordinals 0, 1, 2, ... without gaps.
class Schedule {
public:
    // With a focus, only the generators that have it.
    Schedule(const ErasedGame& game, std::uint64_t seed, std::optional<Focus> focus = std::nullopt);

    bool empty() const { return turns_.empty(); }
    AnyCase case_at(std::uint64_t number) const;

    // Whether a campaign checks the relations on this case: they cost two more plays each.
    bool wants_relations(std::uint64_t number) const;

private:
    struct Turn {
        std::size_t generator;
        std::uint64_t weight;
        std::uint64_t repeat;  // below the weight
    };

    const ErasedGame* game_;
    std::uint64_t stream_;
    std::vector<Turn> turns_;
};

// A seed for a user who gave none.
std::uint64_t fresh_seed();

}  // namespace lockstep::detail
