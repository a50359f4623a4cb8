#pragma once

#include <lockstep/detail/arguments.hpp>
#include <lockstep/detail/parts.hpp>

#include <cstdint>
#include <type_traits>

// Whether two functions can be given the same arguments without seeing each other's changes.

namespace lockstep::detail {

// A container claims a copy constructor whatever its elements are.
template <class T>
consteval bool is_copyable() {
    if constexpr (requires { typename T::allocator_type; } && Iterable<T>) {
        return is_copyable<typename T::value_type>();
    } else {
        return std::is_copy_constructible_v<T>;
    }
}

// A pointer, a span or the like, through which something else can be changed.
template <class T>
concept Handle = (std::is_pointer_v<T> && std::is_object_v<std::remove_pointer_t<T>> &&
                  !std::is_const_v<std::remove_pointer_t<T>>) ||
                 requires { requires !std::is_const_v<typename T::element_type>; };

template <class T>
struct IsHandle : std::bool_constant<Handle<T>> {};

// Whether the caller can see a change that a function makes to this parameter: to the value itself,
// or also to what a handle `Within` it leads to.
template <bool Within, class Parameter, class T = std::remove_cvref_t<Parameter>>
consteval bool is_changeable() {
    static_assert(
        !(Within && std::is_pointer_v<T> && Handle<T>),
        "Lockstep cannot give each function its own copy of what a pointer leads to. Take "
        "a reference or a span in a lambda, or make it a pointer to const");
    // A unique_ptr that is taken by value is gone.
    constexpr bool stays = std::is_lvalue_reference_v<Parameter> ||
                           (is_copyable<T>() && (Handle<T> || !std::is_reference_v<Parameter>));
    return std::same_as<Parameter, T&> || (stays && (Within ? holds_a<IsHandle, T>() : Handle<T>));
}

// A bit for each such parameter.
template <bool Within, class... Parameters>
consteval std::uint64_t changeable_in(Types<Parameters...> /*types*/) {
    std::uint64_t bits = 0;
    [[maybe_unused]] int index = 0;
    ((bits |= std::uint64_t{is_changeable<Within, Parameters>()} << index++), ...);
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
        return (std::is_trivially_copyable_v<T> && !holds_a<IsHandle, T>()) || String<T>;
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
