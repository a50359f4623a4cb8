#pragma once

#include <concepts>
#include <cstddef>
#include <iterator>
#include <string_view>
#include <tuple>
#include <type_traits>
#include <utility>
#include <variant>

// The kinds of type that can be drawn, shown and compared without being told how. They are known by
// what they can do, so that no container's header is needed.

namespace lockstep::detail {

template <class T, class... Options>
concept Among = (std::same_as<T, Options> || ...);

template <class T>
concept Character = Among<T, char, char8_t, char16_t, char32_t, wchar_t>;

template <class T>
concept Text = !std::is_pointer_v<T> && std::convertible_to<const T&, std::string_view>;

template <class T>
concept Iterable = requires(const T& range) { std::begin(range) != std::end(range); };

template <class T>
concept Sequential =
    requires(T list, typename T::value_type item) { list.push_back(std::move(item)); };

template <class T>
concept Keyed = Iterable<T> && requires { typename T::key_type; };

template <class T>
concept TupleLike = requires { std::tuple_size<T>::value; };

template <class T>
concept Optional =
    requires(const T& it) { it.has_value() ? *it : it.value(); } && requires(T it) { it.reset(); };

template <class T>
concept OwningPointer = requires(T it) { it.reset(new typename T::element_type(std::move(*it))); };

template <class T>
concept Variant = requires { std::variant_size<T>::value; };

template <class T>
concept Aggregate = std::is_aggregate_v<T> && std::is_class_v<T>;

template <class... T>
struct Types {};

struct AnyMember {
    template <class T>
    operator T() const;  // NOLINT(google-explicit-constructor)
};

template <class T, class... Given>
consteval std::size_t member_count() {
    if constexpr (requires { T{Given{}..., AnyMember{}}; }) {
        return member_count<T, Given..., AnyMember>();
    } else {
        return sizeof...(Given);
    }
}

// Calls `use` with all the members of an aggregate.
template <class T, class Use>
auto with_members([[maybe_unused]] const T& value, const Use& use) {
    constexpr std::size_t count = member_count<T>();
    static_assert(count <= 12, "Lockstep takes a struct apart only if it has 12 members at most");
    if constexpr (count == 1) {
        const auto& [a] = value;
        return use(a);
    } else if constexpr (count == 2) {
        const auto& [a, b] = value;
        return use(a, b);
    } else if constexpr (count == 3) {
        const auto& [a, b, c] = value;
        return use(a, b, c);
    } else if constexpr (count == 4) {
        const auto& [a, b, c, d] = value;
        return use(a, b, c, d);
    } else if constexpr (count == 5) {
        const auto& [a, b, c, d, e] = value;
        return use(a, b, c, d, e);
    } else if constexpr (count == 6) {
        const auto& [a, b, c, d, e, f] = value;
        return use(a, b, c, d, e, f);
    } else if constexpr (count == 7) {
        const auto& [a, b, c, d, e, f, g] = value;
        return use(a, b, c, d, e, f, g);
    } else if constexpr (count == 8) {
        const auto& [a, b, c, d, e, f, g, h] = value;
        return use(a, b, c, d, e, f, g, h);
    } else if constexpr (count == 9) {
        const auto& [a, b, c, d, e, f, g, h, i] = value;
        return use(a, b, c, d, e, f, g, h, i);
    } else if constexpr (count == 10) {
        const auto& [a, b, c, d, e, f, g, h, i, j] = value;
        return use(a, b, c, d, e, f, g, h, i, j);
    } else if constexpr (count == 11) {
        const auto& [a, b, c, d, e, f, g, h, i, j, k] = value;
        return use(a, b, c, d, e, f, g, h, i, j, k);
    } else if constexpr (count == 12) {
        const auto& [a, b, c, d, e, f, g, h, i, j, k, l] = value;
        return use(a, b, c, d, e, f, g, h, i, j, k, l);
    } else {
        return use();
    }
}

struct TypesOf {
    template <class... T>
    Types<T...> operator()(const T&... /*values*/) const {
        return {};
    }
};

template <class T>
using MemberTypes = decltype(with_members(std::declval<const T&>(), TypesOf()));

}  // namespace lockstep::detail
