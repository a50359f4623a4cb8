#pragma once

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <string>
#include <type_traits>

namespace lockstep::detail {

// Only a NaN makes a value differ from itself.
template <class T>
bool holds_nan(const T& value) {
    const T& itself = value;
    return !(value == itself);
}

// Zeroes each float or double that is a NaN in both objects.
void blank_shared_nans(void* one, void* other, std::size_t size);
bool same_but_for_nan_signs(std::string one, std::string other);

template <class T>
concept PlainValue = std::is_trivially_copyable_v<T> && std::equality_comparable<T>;
template <class T>
concept PlainValues = PlainValue<std::ranges::range_value_t<const T>>;

// ==, but a NaN equals a NaN. Values that both hold one, and cannot be taken apart, count as equal.
template <class T>
bool same_value(const T& one, const T& other) {
    if (one == other) return true;
    if (!holds_nan(one) || !holds_nan(other)) return false;
    if constexpr (PlainValues<T> || requires { requires PlainValues<typename T::value_type>; }) {
        return std::ranges::equal(one, other, [](auto&& a, auto&& b) { return same_value(a, b); });
    } else if constexpr (PlainValue<T>) {
        T ours = one;
        T theirs = other;
        blank_shared_nans(&ours, &theirs, sizeof ours);
        return std::floating_point<T> || ours == theirs;
    } else {
        return true;
    }
}

}  // namespace lockstep::detail
