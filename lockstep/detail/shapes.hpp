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

// The standard traits know these only with GNU extensions on.
__extension__ using Int128 = __int128;
__extension__ using Uint128 = unsigned __int128;

template <class T>
concept TextLike = std::is_class_v<T> && std::convertible_to<const T&, std::string_view>;

// A standard string or view, of any width.
template <class T>
concept String = Character<typename T::traits_type::char_type> &&
                 requires(const T& text) { text.data() + text.size(); };

template <class T>
concept Iterable = requires(const T& range) { std::begin(range) != std::end(range); };

// A stack or a queue.
template <class T>
concept Adaptor = !Iterable<T> && requires(T it, typename T::container_type::value_type item) {
    it.push(std::move(item));
};

template <class T>
concept Bitset = !Iterable<T> && requires(T bits) {
    bits.set(bits.size(), bits.test(0));
    bits.to_string();
};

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
concept SmartPointer = requires(T it) {
    { it.get() } -> std::same_as<typename T::element_type*>;
    it.reset();
};

// One whose value can be moved, so not one to an abstract class or an array.
template <class T>
concept OwningPointer =
    SmartPointer<T> && requires(T it) { it.reset(new typename T::element_type(std::move(*it))); };

template <class T>
concept Variant = requires { std::variant_size<T>::value; };

template <class... T>
struct Types {};

// C++ cannot list a struct's members, so they are counted by how many initialisers it accepts.

inline constexpr std::size_t most_members = 16;
inline constexpr std::size_t uncountable = most_members + 1;

template <std::size_t>
struct AnyMember {
    template <class T>
    operator T() const {  // NOLINT(google-explicit-constructor)
        __builtin_unreachable();
    }
};

// Refuses what a structured binding may not cope with: a base class, or a union.
template <class Whole, std::size_t>
struct PlainMember {
    template <class T>
    operator T() const {  // NOLINT(google-explicit-constructor)
        __builtin_unreachable();
    }

private:
    // Not deleted, or clang would go on to the members of T.
    template <class T>
        requires(std::is_union_v<T> || std::is_base_of_v<T, Whole>)
    operator T() const;  // NOLINT(google-explicit-constructor)
};

// A C array takes a value for each element, but only one pair of braces.
template <class T>
consteval std::size_t count_braces() {
    return std::size_t{0} + requires { T{{}}; } + requires { T{{}, {}}; } + requires {
        T{{}, {}, {}};
    } + requires { T{{}, {}, {}, {}}; } + requires { T{{}, {}, {}, {}, {}}; } + requires {
        T{{}, {}, {}, {}, {}, {}};
    } + requires { T{{}, {}, {}, {}, {}, {}, {}}; } + requires {
        T{{}, {}, {}, {}, {}, {}, {}, {}};
    } + requires { T{{}, {}, {}, {}, {}, {}, {}, {}, {}}; } + requires {
        T{{}, {}, {}, {}, {}, {}, {}, {}, {}, {}};
    } + requires { T{{}, {}, {}, {}, {}, {}, {}, {}, {}, {}, {}}; } + requires {
        T{{}, {}, {}, {}, {}, {}, {}, {}, {}, {}, {}, {}};
    } + requires { T{{}, {}, {}, {}, {}, {}, {}, {}, {}, {}, {}, {}, {}}; } + requires {
        T{{}, {}, {}, {}, {}, {}, {}, {}, {}, {}, {}, {}, {}, {}};
    } + requires { T{{}, {}, {}, {}, {}, {}, {}, {}, {}, {}, {}, {}, {}, {}, {}}; } + requires {
        T{{}, {}, {}, {}, {}, {}, {}, {}, {}, {}, {}, {}, {}, {}, {}, {}};
    } + requires { T{{}, {}, {}, {}, {}, {}, {}, {}, {}, {}, {}, {}, {}, {}, {}, {}, {}}; };
}

// From the top down, since a member with no default constructor cannot be left out.
template <class T, std::size_t... Index>
consteval std::size_t count_members(std::index_sequence<Index...> /*indices*/) {
    constexpr std::size_t count = sizeof...(Index);
    if constexpr (count == 0) {
        return std::is_empty_v<T> ? 0 : uncountable;
    } else if constexpr (!requires { T{AnyMember<Index>()...}; }) {
        return count_members<T>(std::make_index_sequence<count - 1>());
    } else if constexpr (!requires { T{PlainMember<T, Index>()...}; }) {
        return uncountable;
    } else if constexpr (count == 1 || requires { T(AnyMember<Index>()...); }) {
        return count;  // there is no C array, which parentheses could not fill
    } else {
        return requires { T{}; } ? count_braces<T>() : uncountable;
    }
}

template <class T>
inline constexpr std::size_t member_count =
    count_members<T>(std::make_index_sequence<uncountable>());

// A struct that can be taken apart.
template <class T>
concept Aggregate =
    std::is_aggregate_v<T> && std::is_class_v<T> && !TupleLike<T> && member_count<T> != uncountable;

#define LOCKSTEP_MEMBERS(count, ...)                                      \
    else if constexpr (member_count<std::remove_cvref_t<T>> == (count)) { \
        auto& [__VA_ARGS__] = value;                                      \
        return use(__VA_ARGS__);                                          \
    }

// Calls `use` with all the members of an aggregate.
template <class T, class Use>
auto with_members([[maybe_unused]] T&& value, const Use& use) {
    if constexpr (member_count<std::remove_cvref_t<T>> == 0) {
        return use();
    }
    LOCKSTEP_MEMBERS(1, a)
    LOCKSTEP_MEMBERS(2, a, b)
    LOCKSTEP_MEMBERS(3, a, b, c)
    LOCKSTEP_MEMBERS(4, a, b, c, d)
    LOCKSTEP_MEMBERS(5, a, b, c, d, e)
    LOCKSTEP_MEMBERS(6, a, b, c, d, e, f)
    LOCKSTEP_MEMBERS(7, a, b, c, d, e, f, g)
    LOCKSTEP_MEMBERS(8, a, b, c, d, e, f, g, h)
    LOCKSTEP_MEMBERS(9, a, b, c, d, e, f, g, h, i)
    LOCKSTEP_MEMBERS(10, a, b, c, d, e, f, g, h, i, j)
    LOCKSTEP_MEMBERS(11, a, b, c, d, e, f, g, h, i, j, k)
    LOCKSTEP_MEMBERS(12, a, b, c, d, e, f, g, h, i, j, k, l)
    LOCKSTEP_MEMBERS(13, a, b, c, d, e, f, g, h, i, j, k, l, m)
    LOCKSTEP_MEMBERS(14, a, b, c, d, e, f, g, h, i, j, k, l, m, n)
    LOCKSTEP_MEMBERS(15, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o)
    LOCKSTEP_MEMBERS(16, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p)
}

#undef LOCKSTEP_MEMBERS

struct TypesOf {
    template <class... T>
    Types<T...> operator()(const T&... /*values*/) const {
        return {};
    }
};

template <class T>
using MemberTypes = decltype(with_members(std::declval<const T&>(), TypesOf()));

}  // namespace lockstep::detail
