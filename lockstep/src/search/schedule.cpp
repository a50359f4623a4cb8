#include "lockstep/src/search/schedule.hpp"

#include <algorithm>
#include <random>

namespace lockstep::detail {

Schedule::Schedule(const ErasedGame& game, std::uint64_t seed, std::optional<Focus> focus)
    : game_(&game), stream_(hash_text(seed, game.info().name)) {
    const auto& generators = game.info().generators;
    for (std::size_t i = 0; i < generators.size(); ++i) {
        const GeneratorOptions& options = generators[i].options;
        if (focus && options.focus != *focus) continue;
        const unsigned weight = focus ? std::max(options.weight, 1U) : options.weight;
        for (unsigned repeat = 0; repeat < weight; ++repeat) turns_.push_back({i, weight, repeat});
    }
    // Spreads each generator's turns evenly over the cycle.
    std::ranges::stable_sort(turns_, [](const Turn& one, const Turn& other) {
        return (2 * one.repeat + 1) * other.weight < (2 * other.repeat + 1) * one.weight;
    });
}

AnyCase Schedule::case_at(std::uint64_t number) const {
    const std::uint64_t length = turns_.size();
    const std::uint64_t cycle = number / length;
    // Each cycle starts somewhere else, or a shard would get only some of the generators.
    const Turn& turn = turns_[(number % length + combine(~stream_, cycle) % length) % length];
    Random random(combine(stream_, number));
    return game_->generate(turn.generator, random, cycle * turn.weight + turn.repeat);
}

bool Schedule::wants_relations(std::uint64_t number) const {
    return combine(stream_ + 1, number) % 32 == 0;
}

std::uint64_t fresh_seed() { return std::random_device()(); }

}  // namespace lockstep::detail
