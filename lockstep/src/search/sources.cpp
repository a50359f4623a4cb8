#include "lockstep/src/search/sources.hpp"

#include "lockstep/src/game/case_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <random>

namespace lockstep::detail {

Schedule::Schedule(const ErasedGame& game, std::uint64_t seed, std::optional<Focus> focus)
    : game_(&game), seed_(seed), stream_(hash_text(seed, game.info().name)) {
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

Origin Schedule::origin_of(std::uint64_t number) const {
    const std::uint64_t length = turns_.size();
    const std::uint64_t cycle = number / length;
    // Each cycle starts somewhere else, or a shard would get only some of the generators.
    const Turn& turn = turns_[(number % length + combine(~stream_, cycle) % length) % length];
    return {turn.generator, cycle * turn.weight + turn.repeat, combine(stream_, number)};
}

Source Schedule::source(Shard shard) const {
    const auto number = [shard](std::uint64_t index) { return shard.number_at(index); };
    const auto at = [*this, number](std::uint64_t index) { return case_at(number(index)); };
    return {
        numbered(UINT64_MAX, at).open,
        [=, seed = seed_](auto index) {
            return fmt::format("case {} of seed {}", number(index), seed);
        },
        // A property adds its own draws to the digest.
        game_->info().is_property ? nullptr : std::function<std::uint64_t(std::uint64_t)>(number),
        // They cost two more plays each.
        [=, stream = stream_](auto index) { return combine(stream + 1, number(index)) % 32 == 0; }};
}

Source numbered(std::uint64_t count, std::function<AnyCase(std::uint64_t)> make,
                const std::string& noun) {
    return {[count, make = std::move(make)] { return Candidates<AnyCase>{count, make}; },
            [noun](std::uint64_t index) {
                return noun.empty() ? noun : fmt::format("{} {}", noun, index);
            }};
}

Source source_of(const ErasedGame& game, const TestCase& input) {
    return numbered(1, [&game, input](std::uint64_t) { return input.value(game); });
}

Source regressions_of(const ErasedGame& game) {
    const auto parse = [&game](std::uint64_t index) {
        return parse_case(game, game.info().regressions[index], "its text");
    };
    return numbered(game.info().regressions.size(), parse, "regression");
}

std::uint64_t fresh_seed() { return std::random_device()(); }

}  // namespace lockstep::detail
