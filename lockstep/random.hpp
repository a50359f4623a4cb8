#pragma once

#include <lockstep/detail/hash.hpp>

#include <climits>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <iterator>
#include <span>

namespace lockstep {

namespace detail {

__extension__ using Int = __int128;  // holds any signed or unsigned draw

class CaseScope;
class NaturalDraws;

// Each throws std::invalid_argument.
[[noreturn]] void refuse_count(const char* call, Int count);
[[noreturn]] void refuse_range(const char* call, Int low, Int high);
[[noreturn]] void refuse_weights(std::span<const int> weights);

// Every draw of a case ends here, where the tape in use, if any, records it and may replace it.
Int choose(Int natural, Int low, Int high, bool is_step = false);

}  // namespace detail

// A stream of choices that is the same on every compiler and CPU, which <random>'s distributions
// are not. Compilers order a call's arguments differently, so draw once per statement, or inside
// braces. A call with nothing to choose from, or too much, throws std::invalid_argument.
class Random {
    using Int = detail::Int;

public:
    explicit Random(std::uint64_t seed) : state_(seed) {}

    // Takes its choices from `script` while it lasts, so that a byte fuzzer can steer a generator.
    explicit Random(std::span<const std::uint8_t> script) : script_(script) {}

    std::uint64_t bits() {
        return chosen(script_.empty() ? advance() : scripted(UINT64_MAX), 0, UINT64_MAX);
    }

    // From 0 to count - 1, for a count from 1 to 2^32.
    std::size_t below(Int count) { return index_below("below", count); }

    // Both ends included. They must fit an int.
    int between(Int low, Int high) {
        check("between", low, high);
        return chosen(draw(static_cast<int>(low), static_cast<int>(high)), low, high);
    }

    bool one_in(Int count) { return chosen(draw(checked("one_in", count)) == 0, count == 1, 1); }

    // A size from `low` to `high`. Each order of magnitude is about as likely as the next, and both
    // limits come up often.
    int size(Int low, Int high) {
        check("size", low, high);
        return chosen(draw_size(static_cast<int>(low), static_cast<int>(high)), low, high);
    }

    // An index, in proportion to its weight. None may be negative, and their sum must be a positive
    // int.
    std::size_t weighted(std::span<const int> weights) {
        std::int64_t total = 0;
        for (const int weight : weights) {
            if (weight < 0) detail::refuse_weights(weights);
            total += weight;
        }
        if (total == 0 || total > INT_MAX) detail::refuse_weights(weights);
        int ticket = draw(0, static_cast<int>(total - 1));
        std::size_t index = 0;
        while (ticket >= weights[index]) ticket -= weights[index++];
        index = chosen(index, 0, weights.size() - 1);
        while (weights[index] == 0)
            index = (index + 1) % weights.size();  // only if it was replaced
        return index;
    }

    template <class Range>
    const auto& pick(const Range& choices) {
        return std::data(choices)[index_below("pick", std::size(choices))];
    }

    template <class T>
    T pick(std::initializer_list<T> choices) {
        return choices.begin()[index_below("pick", choices.size())];
    }

private:
    // Domains draw from the stream of the case in hand too.
    friend class detail::CaseScope;
    friend class detail::NaturalDraws;

    template <class T>
    T chosen(T natural, Int low, Int high) const {
        if (!is_taped_) [[likely]] {
            return natural;
        }
        return static_cast<T>(detail::choose(natural, low, high));
    }

    std::size_t index_below(const char* call, Int count) {
        return chosen(draw(checked(call, count)), 0, count - 1);
    }

    static std::size_t checked(const char* call, Int count) {
        if (count < 1 || count > Int{1} << 32) detail::refuse_count(call, count);
        return static_cast<std::size_t>(count);
    }

    static void check(const char* call, Int low, Int high) {
        if (low < INT_MIN || low > high || high > INT_MAX) detail::refuse_range(call, low, high);
    }

    // What a fuzzer's file means depends on the rest, even once its bytes have run out.
    std::size_t draw(std::size_t count) {
        if (!script_.empty()) [[unlikely]] {
            return scripted(count - 1) % count;
        }
        return (advance() >> 32) * count >> 32;
    }

    int draw(int low, int high) {
        const auto count = static_cast<std::size_t>(std::int64_t{high} - low + 1);
        return static_cast<int>(low + static_cast<std::int64_t>(draw(count)));
    }

    int draw_size(int low, int high) {
        if (draw(8) == 0) return draw(2) == 0 ? low : high;
        std::int64_t span = std::int64_t{high} - low;
        unsigned magnitudes = 1;
        while (span >> magnitudes > 1) ++magnitudes;
        span >>= static_cast<int>(draw(magnitudes));
        return draw(low, static_cast<int>(low + span));
    }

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
    bool is_taped_ = false;
};

}  // namespace lockstep
