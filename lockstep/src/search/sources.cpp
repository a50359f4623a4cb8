#include "lockstep/src/search/sources.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <random>

namespace lockstep::detail {

Schedule::Schedule(const SubjectInfo& info, std::uint64_t seed, std::optional<Focus> focus)
    : seed_(seed), stream_(hash_text(seed, info.name)) {
    const auto& generators = info.generators;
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

Seeded Schedule::case_at(std::uint64_t number) const {
    const std::uint64_t length = turns_.size();
    if (length == 1) return {turns_[0].generator, number, combine(stream_, number)};
    const std::uint64_t cycle = number / length;
    // Each cycle starts somewhere else, or a shard would get only some of the generators.
    const Turn& turn = turns_[(number % length + combine(~stream_, cycle) % length) % length];
    return {turn.generator, cycle * turn.weight + turn.repeat, combine(stream_, number)};
}

Source Schedule::source(Shard shard) const {
    constexpr std::uint64_t thorough_period = 32;  // each relation costs two more plays
    const auto number = [shard](std::uint64_t index) { return shard.number_at(index); };
    return {
        .at = [*this, number](auto index) { return case_at(number(index)); },
        .name = [=, seed = seed_](
                    auto index) { return fmt::format("case {} of seed {}", number(index), seed); },
        .number = number,
        .is_thorough =
            [=, stream = stream_](auto index) {
                return combine(stream + 1, number(index)) % thorough_period == 0;
            }};
}

Source numbered(std::uint64_t count, std::function<Case(std::uint64_t)> at,
                const std::string& noun) {
    return {std::move(at), [count] { return count; },
            [noun](std::uint64_t index) {
                return noun.empty() ? noun : fmt::format("{} {}", noun, index);
            }};
}

Source source_of(const Case& only) {
    return numbered(1, [only](std::uint64_t) { return only; });
}

Source regressions_of(const SubjectInfo& info) {
    const auto at = [&info](std::uint64_t index) { return Text{info.regressions[index]}; };
    Source source = numbered(info.regressions.size(), at);
    source.name = [&info](std::uint64_t it) {
        return it < info.examples ? fmt::format("example {}", it + 1)
                                  : fmt::format("regression {}", it - info.examples);
    };
    return source;
}

std::uint64_t fresh_seed() { return std::random_device()(); }

}  // namespace lockstep::detail
