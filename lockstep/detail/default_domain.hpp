#pragma once

#include <lockstep/detail/draws.hpp>
#include <lockstep/detail/shapes.hpp>

#include <cstdint>
#include <limits>
#include <utility>

namespace lockstep::gen {

// Specialise this, with `static Domain<T> domain()`, to give a type its default domain.
template <class T>
struct Default {};

}  // namespace lockstep::gen

// How each kind of type is drawn when no domain is given.

namespace lockstep::detail {

template <class T>
T draw_unmarked();

template <class T>
T draw_default() {
    const SpanScope span(&label_of<T>);
    return draw_unmarked<T>();
}

template <class T>
T draw_between(T low, T high) {
    if constexpr (std::floating_point<T>) {
        return static_cast<T>(
            draw_real(static_cast<double>(low), static_cast<double>(high), std::same_as<T, float>));
    } else if constexpr (std::is_signed_v<T>) {
        return static_cast<T>(draw_signed(low, high));
    } else {
        return static_cast<T>(draw_unsigned(low, high));
    }
}

template <class Container, class DrawItem>
Container draw_container(std::size_t fewest, std::size_t most, const DrawItem& draw_item) {
    Container items;
    for (ListDraw list(fewest, most, &label_of<Types<Container>>); list.next();) {
        if constexpr (Keyed<Container>) {
            const std::size_t before = items.size();
            items.insert(draw_item());
            if (items.size() == before) list.discard();
        } else if constexpr (Sequential<Container>) {
            items.push_back(draw_item());
        } else if constexpr (requires { items.push(draw_item()); }) {
            items.push(draw_item());
        } else {
            items.push_front(draw_item());
        }
    }
    return items;
}

// Braces, since they fix the order of the draws.
template <class T, class... Members>
T draw_members(Types<Members...> /*types*/) {
    return T{draw_default<Members>()...};
}

template <class T, std::size_t... Index>
T draw_tuple(std::index_sequence<Index...> /*indices*/) {
    return T{draw_default<std::remove_const_t<std::tuple_element_t<Index, T>>>()...};
}

template <class T, std::size_t Index = 0>
T draw_variant(std::size_t chosen) {
    if constexpr (Index + 1 < std::variant_size_v<T>) {
        if (chosen != Index) return draw_variant<T, Index + 1>(chosen);
    }
    return T(std::in_place_index<Index>, draw_default<std::variant_alternative_t<Index, T>>());
}

template <class T>
concept Container = Sequential<T> || Keyed<T> || requires(T list, typename T::value_type item) {
    list.push(std::move(item));
} || requires(T list, typename T::value_type item) { list.push_front(std::move(item)); };

template <class T>
T draw_unmarked() {
    using Limits = std::numeric_limits<T>;
    if constexpr (requires { gen::Default<T>::domain(); }) {
        static const auto domain = gen::Default<T>::domain();
        return domain();
    } else if constexpr (std::same_as<T, bool>) {
        return draw_bool();
    } else if constexpr (Character<T>) {
        return static_cast<T>(draw_code_point(sizeof(T) == 1   ? 0xff
                                              : sizeof(T) == 2 ? 0xffff
                                                               : 0x10ffff));
    } else if constexpr (std::same_as<T, std::byte>) {
        return static_cast<T>(draw_unsigned(0, 0xff));
    } else if constexpr (std::integral<T> && sizeof(T) <= sizeof(std::uint64_t)) {
        return draw_between(Limits::min(), Limits::max());
    } else if constexpr (std::floating_point<T>) {
        return draw_between(-Limits::infinity(), Limits::infinity());
    } else if constexpr (Optional<T>) {
        return draw_branch() ? T(draw_default<typename T::value_type>()) : T();
    } else if constexpr (OwningPointer<T>) {
        using Held = std::remove_const_t<typename T::element_type>;
        return draw_branch() ? T(new Held(draw_default<Held>())) : T();
    } else if constexpr (Variant<T>) {
        return draw_variant<T>(draw_alternative(std::variant_size_v<T>));
    } else if constexpr (Container<T>) {
        return draw_container<T>(0, SIZE_MAX,
                                 [] { return draw_default<typename T::value_type>(); });
    } else if constexpr (TupleLike<T> && Iterable<T>) {
        T items{};
        for (auto& item : items) item = draw_default<typename T::value_type>();
        return items;
    } else if constexpr (TupleLike<T>) {
        return draw_tuple<T>(std::make_index_sequence<std::tuple_size_v<T>>());
    } else if constexpr (Aggregate<T>) {
        return draw_members<T>(MemberTypes<T>());
    } else {
        static_assert(
            sizeof(T) == 0,
            "Lockstep has no domain for this type T. Pass one, or write: template <> struct "
            "lockstep::gen::Default<T> { static auto domain() { return gen::...; } };");
        __builtin_unreachable();
    }
}

}  // namespace lockstep::detail
