#pragma once

#include <lockstep/detail/draws.hpp>
#include <lockstep/detail/shapes.hpp>

#include <cstdint>
#include <limits>
#include <memory>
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

// A double, or at times a value that only the wider type can hold.
long double draw_long_double(long double low, long double high);

template <class T>
T draw_between(T low, T high) {
    if constexpr (std::same_as<T, long double>) {
        return draw_long_double(low, high);
    } else if constexpr (std::same_as<T, float>) {
        return draw_float(low, high);
    } else if constexpr (std::floating_point<T>) {
        return static_cast<T>(
            draw_real(static_cast<double>(low), static_cast<double>(high), false));
    } else if constexpr (std::is_signed_v<T>) {
        return static_cast<T>(draw_signed(low, high));
    } else {
        return static_cast<T>(draw_unsigned(low, high));
    }
}

template <class Container, class DrawItem>
Container draw_container(std::size_t fewest, std::size_t most, const DrawItem& draw_item,
                         const void* tree = nullptr) {
    Container items;
    for (ListDraw list(fewest, most, &label_of<Types<Container>>, tree); list.next();) {
        if constexpr (Keyed<Container>) {
            const std::size_t before = items.size();
            if constexpr (requires { items.key_comp(), items.insert(draw_item()); }) {
                const auto place = items.insert(items.end(), draw_item());
                if (std::next(place) != items.end()) ListDraw::note_disorder();
            } else if constexpr (requires { items.insert(draw_item()); }) {
                items.insert(draw_item());
            } else {
                auto [key, value] = draw_item();  // a tuple, which a map does not take
                if constexpr (requires { items.key_comp(); }) {
                    const auto place =
                        items.emplace_hint(items.end(), std::move(key), std::move(value));
                    if (std::next(place) != items.end()) ListDraw::note_disorder();
                } else {
                    items.emplace(std::move(key), std::move(value));
                }
            }
            if (items.size() == before) list.discard();
        } else if constexpr (Sequential<Container>) {
            items.push_back(draw_item());
        } else if constexpr (Adaptor<Container>) {
            items.push(draw_item());
        } else {
            items.push_front(draw_item());
        }
    }
    if constexpr (requires { items.before_begin(); }) items.reverse();
    return items;
}

template <class T>
void draw_into(T& place) {
    if constexpr (std::is_array_v<T>) {
        for (auto& item : place) detail::draw_into(item);
    } else {
        place = draw_default<T>();
    }
}

// Braces, since they fix the order of the draws.
template <class T, class... Members>
T draw_members(Types<Members...> /*types*/) {
    if constexpr ((std::is_array_v<Members> || ...)) {
        T value{};
        detail::with_members(value, [](auto&... members) { (detail::draw_into(members), ...); });
        return value;
    } else {
        return T{draw_default<Members>()...};
    }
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
concept Container =
    std::is_default_constructible_v<T> &&
    (Sequential<T> || Keyed<T> || Adaptor<T> || requires(T list) { list.before_begin(); });

// Another deleter might not match `new`.
template <class T>
concept PlainPointer =
    OwningPointer<T> &&
    Among<T, std::unique_ptr<typename T::element_type>, std::shared_ptr<typename T::element_type>>;

// One would be left dangling.
template <class T>
concept HoldsNoReference = std::is_move_assignable_v<T> || requires { T{}; };

template <class T>
concept Scalar = std::is_arithmetic_v<T> || Among<T, std::byte, Int128, Uint128>;

// Its value is the key of its one choice.
template <class T>
concept KeyedNumber = Among<T, float, double> || (std::integral<T> && sizeof(T) <= 8);

template <class T>
concept HasPlainDefault =
    KeyedNumber<T> && !Character<T> && !requires { gen::Default<T>::domain(); };

template <Scalar T>
T draw_scalar() {
    using Bounds = std::numeric_limits<T>;
    if constexpr (std::same_as<T, bool>) {
        return draw_bool();
    } else if constexpr (Character<T>) {
        constexpr char32_t highest = sizeof(T) == 1 ? 0xff : sizeof(T) == 2 ? 0xffff : 0x10ffff;
        return static_cast<T>(draw_code_point(highest));
    } else if constexpr (std::same_as<T, std::byte>) {
        return static_cast<T>(draw_unsigned(0, 0xff));
    } else if constexpr (Among<T, Int128, Uint128>) {
        // The low half has a sign too, so that -1 is as simple as it is in a narrower type.
        using Half = std::conditional_t<std::same_as<T, Int128>, std::int64_t, std::uint64_t>;
        const auto high = static_cast<Uint128>(draw_scalar<Half>());
        return static_cast<T>((high << 64) + static_cast<Uint128>(draw_scalar<Half>()));
    } else if constexpr (std::integral<T>) {
        return draw_between(Bounds::min(), Bounds::max());
    } else {
        return draw_between(-Bounds::infinity(), Bounds::infinity());
    }
}

template <class T>
T draw_unmarked() {
    if constexpr (requires { gen::Default<T>::domain(); }) {
        static const auto domain = gen::Default<T>::domain();
        return domain();
    } else if constexpr (Scalar<T>) {
        return draw_scalar<T>();
    } else if constexpr (Optional<T>) {
        T value;
        if (draw_branch(true, &label_of<T>)) value.emplace(draw_default<typename T::value_type>());
        return value;
    } else if constexpr (PlainPointer<T>) {
        using Held = std::remove_const_t<typename T::element_type>;
        return draw_branch(true, &label_of<T>) ? T(new Held(draw_default<Held>())) : T();
    } else if constexpr (Variant<T>) {
        return draw_variant<T>(draw_alternative(std::variant_size_v<T>));
    } else if constexpr (Container<T>) {
        return draw_container<T>(
            0, SIZE_MAX, [] { return draw_default<typename T::value_type>(); }, &label_of<T>);
    } else if constexpr (Bitset<T>) {
        T bits;
        for (std::size_t i = 0; i < bits.size(); ++i) bits.set(i, draw_bool());
        return bits;
    } else if constexpr (TupleLike<T> && Iterable<T> && std::semiregular<T>) {
        T items{};  // a loop, since a long array would be slow to compile as a tuple
        for (auto& item : items) detail::draw_into(item);
        return items;
    } else if constexpr (TupleLike<T>) {
        return draw_tuple<T>(std::make_index_sequence<std::tuple_size_v<T>>());
    } else if constexpr (Aggregate<T> && HoldsNoReference<T>) {
        return draw_members<T>(MemberTypes<T>());
    } else if constexpr (std::is_enum_v<T>) {
        static_assert(sizeof(T) == 0,
                      "Lockstep cannot list the values of this enum T. Write: template <> struct "
                      "lockstep::gen::Default<T> { static auto domain() { return "
                      "gen::element_of({T::a, T::b}); } };");
        __builtin_unreachable();
    } else {
        static_assert(
            sizeof(T) == 0,
            "Lockstep has no domain for this type T. Pass one, or write: template <> struct "
            "lockstep::gen::Default<T> { static auto domain() { return gen::...; } };");
        __builtin_unreachable();
    }
}

}  // namespace lockstep::detail
