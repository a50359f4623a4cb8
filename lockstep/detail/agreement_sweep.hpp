#pragma once

#include <lockstep/detail/agreement_comparison.hpp>
#include <lockstep/detail/claim.hpp>
#include <lockstep/detail/sweep.hpp>

// Two functions on every point of a Box.

namespace lockstep::detail {

// The same as same_value(), and fit for a vector.
template <class T>
[[gnu::always_inline]] inline bool differ_exactly(T one, T other) {
    if constexpr (std::integral<T>) {
        return one != other;
    } else {
        using Bits = std::conditional_t<sizeof(T) == 4, std::int32_t, std::int64_t>;
        constexpr Bits all = std::numeric_limits<Bits>::max();
        constexpr auto infinity = std::bit_cast<Bits>(std::numeric_limits<T>::infinity());
        const auto ours = std::bit_cast<Bits>(one);
        const auto theirs = std::bit_cast<Bits>(other);
        return (int{ours != theirs} &
                (int{(ours & all) <= infinity} | int{(theirs & all) <= infinity})) != 0;
    }
}

template <class Loops, class Expected, class Actual, class... Parameters, class Reference,
          class Fast, class Comparison>
[[gnu::always_inline]] inline Swept sweep_agreement(Reference& reference, Fast& fast,
                                                    Comparison& comparison, const Box& box) {
    constexpr bool is_simple = std::same_as<Comparison, Exactly> &&
                               std::same_as<Expected, Actual> && KeyedNumber<Expected>;
    [[maybe_unused]] constexpr bool has_floats =
        std::same_as<Comparison, Tolerance> && Among<Expected, float, double> &&
        Among<Actual, float, double> && Among<float, Expected, Actual>;
    Swept swept;
    // The last key is `offset` further on.
    const auto differ = [&](const Expected& expected, const Actual& actual, const BoxPoint& keys,
                            std::uint32_t offset) __attribute__((always_inline)) -> unsigned {
        if constexpr (is_simple) {
            return differ_exactly(expected, actual) ? 1 : 0;
        } else {
            double error = -1;
            bool agree = false;
            if constexpr (has_floats) {
                error = error_of_floats(comparison, as_double(expected), as_double(actual));
                agree = error <= greatest_error(comparison);
            } else {
                agree = agree_under<true>(comparison, 0, expected, actual, &error);
            }
            if (error > swept.worst_error) [[unlikely]] {
                swept.worst_error = error;
                swept.worst_at = keys;
                swept.worst_at[Loops::sides - 1] += offset;
            }
            return agree ? 0 : 1;
        }
    };
    const auto check = [&](const BoxPoint& keys, Parameters... values)
                           __attribute__((always_inline)) {
                               const Expected expected = call_apart(reference, values...);
                               return differ(expected, call_apart(fast, values...), keys, 0);
                           };
    if constexpr (std::is_arithmetic_v<Expected> && std::is_arithmetic_v<Actual>) {
        swept.failed = Loops::sum(box, check,
                                  [&](const BoxPoint& keys, auto& last, auto... outer)
                                      __attribute__((always_inline)) {
                                          RunOf<Expected> expected;
                                          RunOf<Actual> actual;
                                          call_on_run(expected, reference, last, outer...);
                                          call_on_run(actual, fast, last, outer...);
                                          unsigned failed = 0;
                                          for (std::uint32_t i = 0; i < run_length; ++i)
                                              failed += differ(expected[i], actual[i], keys, i);
                                          return failed;
                                      });
    } else {
        swept.failed = Loops::sum(box, check);
    }
    return swept;
}

}  // namespace lockstep::detail
