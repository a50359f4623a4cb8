#pragma once

#include <lockstep/detail/arguments.hpp>
#include <lockstep/detail/numbering.hpp>

// The loops over a Box. They are templates, so that the functions which they check are inlined.

namespace lockstep::detail {

template <class... Given>
struct Sweeper;

// `From` are the types that are chosen, and `To` those of the parameters.
template <class... From, class... To>
struct Sweeper<Types<From...>, Types<To...>> {
    static constexpr std::size_t sides = sizeof...(From);
    static constexpr bool can_sweep = sides > 0 && sides <= Box::most_sides &&
                                      ((KeyedNumber<From> && KeyedNumber<To> &&
                                        (std::integral<From> || std::floating_point<To>)) &&
                                       ...);

    // Adds up what `check(keys, values...)` gives. With `Unrolls`, it must have no other effect.
    template <bool Unrolls, class Check>
    [[gnu::always_inline]] static std::uint64_t sum(const Box& box, const Check& check) {
        std::size_t side = 0;
        (require_fit<From, To>(box.sides[side++]), ...);
        BoxPoint keys{};
        const UnderTest theirs;
        return sum_from<Unrolls, 0>(box, keys, check);
    }

private:
    template <class Chosen, class T>
    static void require_fit(Box::Side side) {
        for (const std::uint64_t key : {side.first, side.first + side.count - 1})
            converted<T>(value_of_key<Chosen>(key));
    }

    template <bool Unrolls, std::size_t Side, class Check, class... Outer>
    [[gnu::always_inline]] static std::uint64_t sum_from(const Box& box, BoxPoint& keys,
                                                         const Check& check, Outer... outer) {
        using Chosen = std::tuple_element_t<Side, std::tuple<From...>>;
        using T = std::tuple_element_t<Side, std::tuple<To...>>;
        // Keys of the value's own width fill a vector.
        using Key = std::conditional_t<sizeof(Chosen) <= 4, std::uint32_t, std::uint64_t>;
        auto [key, left] = box.sides[Side];
        std::uint64_t total = 0;
        if constexpr (Unrolls && Side + 1 == sides) {
            // At -O2, g++ vectorises only a loop whose length it knows.
            constexpr Key run = 128;
            for (; left >= run; left -= run, key += run) {
                std::uint32_t some = 0;
                for (Key i = 0; i < run; ++i)
                    some += check(keys, outer...,
                                  static_cast<T>(value_of_key<Chosen>(static_cast<Key>(key) + i)));
                total += some;
            }
        }
        for (; left > 0; --left, ++key) {
            keys[Side] = key;
            const auto value = static_cast<T>(value_of_key<Chosen>(key));
            if constexpr (Side + 1 == sides) {
                total += check(keys, outer..., value);
            } else {
                total += sum_from<Unrolls, Side + 1>(box, keys, check, outer..., value);
            }
        }
        return total;
    }
};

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
        return ours != theirs && ((ours & all) <= infinity || (theirs & all) <= infinity);
    }
}

}  // namespace lockstep::detail
