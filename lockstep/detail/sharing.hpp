#pragma once

#include <lockstep/detail/arguments.hpp>

#include <cstdint>
#include <type_traits>

// Whether two functions can be given the same arguments without seeing each other's changes.

namespace lockstep::detail {

// Whether the caller can see a change that a function makes to this parameter.
template <class Parameter, class T = std::remove_cvref_t<Parameter>>
consteval bool is_changeable() {
    if constexpr (requires { typename T::element_type; }) {
        // A span or a smart pointer. A unique_ptr that is taken by value is gone.
        if (!std::is_const_v<typename T::element_type> &&
            (std::is_copy_constructible_v<T> || std::is_lvalue_reference_v<Parameter>)) {
            return true;
        }
    }
    return std::same_as<Parameter, T&>;
}

// A bit for each such parameter.
template <class... Parameters>
consteval std::uint64_t changeable_in(Types<Parameters...> /*types*/) {
    std::uint64_t bits = 0;
    [[maybe_unused]] int index = 0;
    ((bits |= std::uint64_t{is_changeable<Parameters>()} << index++), ...);
    return bits;
}

template <class... Parameters>
consteval bool takes_over_any(Types<Parameters...> /*types*/) {
    return ((std::is_rvalue_reference_v<Parameters> || !std::is_copy_constructible_v<Parameters>) ||
            ...);
}

// Whether a copy shares nothing with its original that either side could change.
template <class T>
consteval bool copies_deeply() {
    if constexpr (requires { typename T::allocator_type; } && Iterable<T>) {
        return copies_deeply<typename T::value_type>();
    } else {
        return std::is_trivially_copyable_v<T> || String<T>;
    }
}

// A container claims a copy constructor whatever its elements are.
template <class T>
consteval bool is_copyable() {
    if constexpr (requires { typename T::allocator_type; } && Iterable<T>) {
        return is_copyable<typename T::value_type>();
    } else {
        return std::is_copy_constructible_v<T>;
    }
}

template <class Function>
auto known_parameters() {
    if constexpr (HasSignature<Function>) {
        return ParametersOf<Function>();
    } else {
        return Types<>();
    }
}

}  // namespace lockstep::detail
