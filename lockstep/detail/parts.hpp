#pragma once

// Looking inside a value: at the items of a container, the members of a struct, or what an optional
// or a smart pointer holds.

#include <lockstep/detail/shapes.hpp>

#include <algorithm>

namespace lockstep::detail {

// Of any other class that can be iterated, the items may not be the whole.
template <class T>
concept Collection =
    Iterable<T> &&
    (std::is_array_v<T> || requires { typename T::value_type; } || requires(T view) { view.base(); });

template <class T>
concept Holder = Optional<T> || OwningPointer<T>;

template <class T>
concept HasParts =
    !TextLike<T> && (Holder<T> || Variant<T> || Collection<T> || TupleLike<T> || Aggregate<T>);

// It looks at items that lie elsewhere, as a span or a string_view does.
template <class T>
concept View = !std::is_aggregate_v<T> && std::is_trivially_copyable_v<T> &&
               sizeof(T) <= 2 * sizeof(void*) && requires(const T& it) { T(it.data(), it.size()); };

// Whether the two have their parts in the same places, and `holds` is true of each pair.
template <class One, class Other, class Holds>
bool all_parts(const One& one, const Other& other, const Holds& holds) {
    const auto pairwise = [&](const auto&... ours) {
        return [&](const auto&... theirs) { return (holds(ours, theirs) && ...); };
    };
    if constexpr (Aggregate<One> && (std::same_as<One, Other> || !(Iterable<One> || Holder<One>))) {
        return with_members(one,
                            [&](auto&... ours) { return with_members(other, pairwise(ours...)); });
    } else if constexpr (Holder<One>) {
        return one && other ? holds(*one, *other) : !one && !other;
    } else if constexpr (Variant<One>) {
        const auto of_held = [&]<class A, class B>(const A& ours, const B& theirs) {
            if constexpr (std::same_as<A, B>) return holds(ours, theirs);
            return false;
        };
        return one.index() == other.index() && std::visit(of_held, one, other);
    } else if constexpr (Iterable<One>) {
        return std::equal(std::begin(one), std::end(one), std::begin(other), std::end(other),
                          holds);
    } else {
        return std::apply(std::apply(pairwise, one), other);
    }
}

template <class T>
auto part_types(const T& value) {
    if constexpr (Aggregate<T>) {
        return MemberTypes<T>();
    } else if constexpr (Holder<T>) {
        return TypesOf()(*value);
    } else if constexpr (Iterable<T>) {
        return TypesOf()(*std::begin(value));
    } else if constexpr (Variant<T>) {
        return []<class... Held>(const std::variant<Held...>&) { return Types<Held...>(); }(value);
    } else if constexpr (requires { std::get<0>(value); }) {
        return std::apply(TypesOf(), value);
    } else {
        return Types<>();
    }
}

// Whether `Is` is true of the type, or of a part of it at any depth. `Outer` ends a type that holds
// itself.
template <template <class> class Is, class T, class... Outer>
consteval bool holds_a() {
    if constexpr (Is<T>::value) {
        return true;
    } else if constexpr (HasParts<T> && !Among<T, Outer...>) {
        return []<class... Part>(Types<Part...> /*types*/) {
            return (holds_a<Is, Part, T, Outer...>() || ...);
        }(decltype(detail::part_types(std::declval<const T&>()))());
    } else {
        return false;
    }
}

// The standard library's own, and not a class that derives from one of those or looks like one.
template <class T>
consteval bool is_standard() {
    const std::string_view signature = __PRETTY_FUNCTION__;
    return signature.substr(signature.find("T = ")).starts_with("T = std::");
}

// Not one that is reached by converting them.
template <class One, class Other>
concept DeclaresEquals = requires(const One& one, const Other& other) { operator==(one, other); } ||
                         requires(const One& one, const Other& other) { one.operator==(other); };

// The standard wrappers claim == whatever their parts are, and it says no more than those do.
template <class T>
concept PlainWrapper =
    std::is_array_v<T> || (is_standard<T>() && (Holder<T> || Variant<T> || TupleLike<T> ||
                                                requires { typename T::allocator_type; }));

}  // namespace lockstep::detail
