#pragma once

#include <lockstep/detail/same_value.hpp>
#include <lockstep/detail/sharing.hpp>
#include <lockstep/detail/tolerance.hpp>

// When the two sides of an agreement count as equal: exactly, by a Tolerance, or by the user's
// rule.

namespace lockstep::detail {

template <class Compare>
struct OwnComparison {
    Compare compare;
};

// The comparison when no option is given.
struct Exactly {};

template <class Comparison>
concept IsOwnComparison = !Among<Comparison, Exactly, Tolerance>;

// A comparison of the user's own is for the result, or else for what stands in its place.
// `argument` counts from 1, and is 0 for the result.
template <bool IsResult, class Comparison, class One, class Other>
bool agree_under([[maybe_unused]] Comparison& comparison, [[maybe_unused]] std::size_t argument,
                 const One& expected, const Other& actual, [[maybe_unused]] double* error) {
    if constexpr (IsResult && IsOwnComparison<Comparison>) {
        return static_cast<bool>(comparison.compare(expected, actual));
    } else {
        Leeway leeway{.in_addresses = argument != 0 && holds_a<IsHandle, One>()};
        if constexpr (std::same_as<Comparison, Tolerance>) {
            leeway.tolerance = &comparison;
            // Beside a real number, an integer is a count or a name.
            leeway.for_integers = !holds_a<IsReal, One>() && !holds_a<IsReal, Other>();
            leeway.worst_error = error;
        }
        return same_value(expected, actual, leeway);
    }
}

}  // namespace lockstep::detail
