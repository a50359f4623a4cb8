#pragma once

#include <lockstep/detail/arguments.hpp>
#include <lockstep/detail/numbering.hpp>

// The loops over a Box. They are templates, so that the functions which they check are inlined.

namespace lockstep::detail {

// The compiler knows nothing of the value afterwards. If it saw both sides of an agreement at once,
// it would assume that neither overflows, and so find a wrong one equal to the right one.
template <class T>
[[gnu::always_inline]] inline void hide(T& value) {
    if constexpr (std::integral<T> && sizeof(T) <= 8) {  // NOLINT(bugprone-branch-clone)
        asm volatile("" : "+r"(value));
    } else if constexpr (std::is_trivially_copyable_v<T> && std::is_copy_assignable_v<T>) {
        asm volatile("" : "+m"(value));
    } else {
        asm volatile("" : : "r"(&value) : "memory");
    }
}

template <class Function, class... Values>
[[gnu::always_inline]] inline auto call_apart(Function& function, Values... values) {
    (hide(values), ...);
    auto result = function(std::as_const(values)...);
    hide(result);
    return result;
}

// At -O2, g++ vectorises only a loop whose length it knows.
inline constexpr std::uint32_t run_length = 256;

template <class T>
using RunOf = std::array<T, run_length>;

// For each of a run of last arguments.
template <class Result, class Function, class T, class... Outer>
[[gnu::always_inline]] inline void call_on_run(RunOf<Result>& results, Function& function,
                                               RunOf<T>& last, Outer... outer) {
    hide(last);
    (hide(outer), ...);
#pragma GCC unroll 4
    for (std::uint32_t i = 0; i < run_length; ++i)
        results[i] = function(std::as_const(outer)..., std::as_const(last[i]));
    hide(results);
}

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

    // Adds up what `check(keys, values...)` gives. If there is a `check_run(keys, last, outer...)`,
    // it takes runs of the last argument, whose keys start at `keys`.
    template <class Check, class CheckRun = std::nullptr_t>
    [[gnu::always_inline]] static std::uint64_t sum(const Box& box, const Check& check,
                                                    const CheckRun& check_run = nullptr) {
        std::size_t side = 0;
        (require_fit<From, To>(box.sides[side++]), ...);
        BoxPoint keys{};
        const UnderTest theirs;
        return sum_from<0>(box, keys, check, check_run);
    }

private:
    template <class Chosen, class T>
    static void require_fit(Box::Side side) {
        for (const std::uint64_t key : {side.first, side.first + side.count - 1})
            converted<T>(value_of_key<Chosen>(key));
    }

    template <std::size_t Side, class Check, class CheckRun, class... Outer>
    [[gnu::always_inline]] static std::uint64_t sum_from(const Box& box, BoxPoint& keys,
                                                         const Check& check,
                                                         const CheckRun& check_run,
                                                         Outer... outer) {
        using Chosen = std::tuple_element_t<Side, std::tuple<From...>>;
        using T = std::tuple_element_t<Side, std::tuple<To...>>;
        // Keys of the value's own width fill a vector.
        using Key = std::conditional_t<sizeof(Chosen) <= 4, std::uint32_t, std::uint64_t>;
        auto [key, left] = box.sides[Side];
        std::uint64_t total = 0;
        if constexpr (!std::is_null_pointer_v<CheckRun> && Side + 1 == sides) {
            for (RunOf<T> last; left >= run_length; left -= run_length, key += run_length) {
                keys[Side] = key;
                for (Key i = 0; i < run_length; ++i)
                    last[i] = static_cast<T>(value_of_key<Chosen>(static_cast<Key>(key) + i));
                total += check_run(keys, last, outer...);
            }
        }
        for (; left > 0; --left, ++key) {
            keys[Side] = key;
            const auto value = static_cast<T>(value_of_key<Chosen>(key));
            if constexpr (Side + 1 == sides) {
                total += check(keys, outer..., value);
            } else {
                total += sum_from<Side + 1>(box, keys, check, check_run, outer..., value);
            }
        }
        return total;
    }
};

}  // namespace lockstep::detail
