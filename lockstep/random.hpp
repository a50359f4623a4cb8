#pragma once

#include <lockstep/detail/hash.hpp>

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <iterator>
#include <span>

namespace lockstep {

// A stream of choices that is the same on every compiler and CPU, which <random>'s distributions
// are not. Compilers order a call's arguments differently, so draw once per statement, or inside
// braces.
class Random {
public:
    explicit Random(std::uint64_t seed) : state_(seed) {}

    // Takes its choices from `script` while it lasts, so that a byte fuzzer can steer a generator.
    explicit Random(std::span<const std::uint8_t> script) : script_(script) {}

    std::uint64_t bits() { return script_.empty() ? advance() : scripted(UINT64_MAX); }

    // From 0 to count - 1, for a count from 1 to 2^32.
    std::size_t below(std::size_t count) {
        if (!script_.empty()) [[unlikely]] {
            return scripted(count - 1) % count;
        }
        return (advance() >> 32) * count >> 32;
    }

    // Both ends included.
    int between(int low, int high) {
        const auto count = static_cast<std::size_t>(std::int64_t{high} - low + 1);
        return static_cast<int>(low + static_cast<std::int64_t>(below(count)));
    }

    bool one_in(std::size_t count) { return below(count) == 0; }

    // A size from `low` to `high`. Each order of magnitude is about as likely as the next, and both
    // limits come up often.
    int size(int low, int high) {
        if (one_in(8)) return one_in(2) ? low : high;
        std::int64_t span = std::int64_t{high} - low;
        unsigned magnitudes = 1;
        while (span >> magnitudes > 1) ++magnitudes;
        span >>= static_cast<int>(below(magnitudes));
        return between(low, static_cast<int>(low + span));
    }

    // An index, in proportion to its weight. At least one weight must be positive.
    std::size_t weighted(std::span<const int> weights) {
        int total = 0;
        for (const int weight : weights) total += weight;
        int ticket = between(0, total - 1);
        std::size_t index = 0;
        while (ticket >= weights[index]) ticket -= weights[index++];
        return index;
    }

    template <class Range>
    const auto& pick(const Range& choices) {
        return std::data(choices)[below(std::size(choices))];
    }

    template <class T>
    T pick(std::initializer_list<T> choices) {
        return choices.begin()[below(choices.size())];
    }

private:
    std::uint64_t advance() { return detail::mix(state_ += detail::golden_ratio); }

    // As few bytes as can express `largest`.
    std::uint64_t scripted(std::uint64_t largest) {
        std::uint64_t value = 0;
        for (; largest != 0 && !script_.empty(); largest >>= 8) {
            value = value << 8 | script_.front();
            script_ = script_.subspan(1);
        }
        state_ = detail::combine(state_, value);
        return value;
    }

    std::uint64_t state_ = 0;
    std::span<const std::uint8_t> script_;
};

}  // namespace lockstep
