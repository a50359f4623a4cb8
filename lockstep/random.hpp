#pragma once

#include <lockstep/detail/hash.hpp>

#include <climits>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <iterator>
#include <span>
#include <type_traits>
#include <utility>

namespace lockstep {

class Random;

namespace detail {

// Takes whatever a parameter of type T would, but does not narrow it, so that it can be checked.
// A long double holds every 64-bit integer. Once inlined, an integer never becomes one.
template <class T>
struct Unnarrowed {
    Unnarrowed() = default;

    // NOLINTBEGIN(google-explicit-constructor,bugprone-forwarding-reference-overload)
    template <std::convertible_to<T> Number>
        requires(!std::is_class_v<Number>)
    Unnarrowed(Number number) : value(static_cast<long double>(number)) {}

    template <std::convertible_to<T> Object>
        requires std::is_class_v<std::remove_reference_t<Object>>
    Unnarrowed(Object&& object) : Unnarrowed(static_cast<T>(std::forward<Object>(object))) {}
    // NOLINTEND(google-explicit-constructor,bugprone-forwarding-reference-overload)

    // With any fraction dropped.
    T narrowed() const { return static_cast<T>(value); }

    long double value = 0;
};

// Each throws std::invalid_argument.
[[noreturn]] void refuse_count(const char* call, long double count);
[[noreturn]] void refuse_range(const char* call, long double low, long double high);
[[noreturn]] void refuse_weights(std::span<const int> weights);

// While a failure is being shrunk, a generator's draws are recorded, and replaced by simpler ones.
void begin_taped_case(Random& random);
std::int64_t through_tape(std::int64_t natural, std::int64_t low, std::int64_t high);
std::uint64_t bits_through_tape(std::uint64_t natural);

}  // namespace detail

// A stream of choices that is the same on every compiler and CPU, which <random>'s distributions
// are not. Compilers order a call's arguments differently, so draw once per statement, or inside
// braces. A call with nothing to choose from, or too much, throws std::invalid_argument.
class Random {
    using Count = detail::Unnarrowed<std::size_t>;
    using Limit = detail::Unnarrowed<int>;

public:
    explicit Random(std::uint64_t seed) : state_(seed) {}

    // Takes its choices from `script` while it lasts, so that a byte fuzzer can steer a generator.
    explicit Random(std::span<const std::uint8_t> script) : script_(script) {}

    std::uint64_t bits() {
        const std::uint64_t natural = script_.empty() ? advance() : scripted(UINT64_MAX);
        return taped_ ? detail::bits_through_tape(natural) : natural;
    }

    // From 0 to count - 1, for a count from 1 to 2^32.
    std::size_t below(Count count) { return index_below(checked("below", count)); }

    // Both ends included. They must fit an int.
    int between(Limit low, Limit high) {
        check("between", low, high);
        return taped(draw(low.narrowed(), high.narrowed()), low.narrowed(), high.narrowed());
    }

    bool one_in(Count count) {
        const std::size_t odds = checked("one_in", count);
        return taped(draw(odds) == 0, odds == 1, true);
    }

    // A size from `low` to `high`. Each order of magnitude is about as likely as the next, and both
    // limits come up often.
    int size(Limit low, Limit high) {
        check("size", low, high);
        return taped(draw_size(low.narrowed(), high.narrowed()), low.narrowed(), high.narrowed());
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
        index = taped<std::size_t>(index, 0, weights.size() - 1);
        while (weights[index] == 0)
            index = (index + 1) % weights.size();  // only if it was replaced
        return index;
    }

    template <class Range>
    const auto& pick(const Range& choices) {
        return std::data(choices)[index_below(checked("pick", std::size(choices)))];
    }

    template <class T>
    T pick(std::initializer_list<T> choices) {
        return choices.begin()[index_below(checked("pick", choices.size()))];
    }

private:
    friend void detail::begin_taped_case(Random& random);

    template <class T>
    T taped(T natural, T low, T high) const {
        if (!taped_) [[likely]] {
            return natural;
        }
        const auto wide = [](T value) { return static_cast<std::int64_t>(value); };
        return static_cast<T>(detail::through_tape(wide(natural), wide(low), wide(high)));
    }

    std::size_t index_below(std::size_t count) {
        return taped<std::size_t>(draw(count), 0, count - 1);
    }

    static std::size_t checked(const char* call, Count count) {
        const bool fits = count.value >= 1 && count.value < 0x1p32L + 1;
        if (!fits) detail::refuse_count(call, count.value);
        return count.narrowed();
    }

    static void check(const char* call, Limit low, Limit high) {
        const auto fits = [](Limit limit) {
            return limit.value > INT_MIN - 1.0L && limit.value < INT_MAX + 1.0L;
        };
        if (!fits(low) || !fits(high) || low.narrowed() > high.narrowed()) {
            detail::refuse_range(call, low.value, high.value);
        }
    }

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
    bool taped_ = false;
};

}  // namespace lockstep
