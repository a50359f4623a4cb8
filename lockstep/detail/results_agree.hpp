#pragma once

#include <lockstep/detail/same_value.hpp>
#include <lockstep/detail/show.hpp>

#include <utility>

namespace lockstep {

// An option of LOCKSTEP_AGREE. Two numbers agree if they are within either bound, also inside
// containers and structs. `relative` is a share of the larger magnitude.
struct Tolerance {
    double absolute = 0;
    double relative = 0;
};

namespace detail {

// A long double holds every 64-bit integer.
bool numbers_agree(long double one, long double other, Tolerance tolerance);

template <class T>
concept Number = std::is_arithmetic_v<T> && !Character<T> && !Among<T, bool, Int128, Uint128>;

template <class T>
concept Complex = requires(const T& number) { T(number.real(), number.imag()); };

template <class T>
concept Hashed = requires { typename T::hasher; };

// Of any other class that can be iterated, the items may not be the whole.
template <class T>
concept Collection =
    Iterable<T> &&
    (std::is_array_v<T> || requires { typename T::value_type; } || requires(T view) { view.base(); });

template <class T>
concept HasParts = !Text<T> && (Optional<T> || OwningPointer<T> || Variant<T> || Collection<T> ||
                                TupleLike<T> || Aggregate<T>);

template <class One, class Other>
concept HaveEquals = requires(const One& one, const Other& other) { one == other; };

// A container claims == whatever its elements are, so only the leaves are asked for theirs.
template <class One, class Other>
bool results_agree(const One& one, const Other& other, Tolerance tolerance);

template <class One, class Other>
bool parts_agree(const One& one, const Other& other, Tolerance tolerance) {
    const auto pairwise = [&](const auto&... ours) {
        return
            [&](const auto&... theirs) { return (results_agree(ours, theirs, tolerance) && ...); };
    };
    if constexpr (Optional<One> || OwningPointer<One>) {
        return one && other ? results_agree(*one, *other, tolerance) : !one && !other;
    } else if constexpr (Variant<One>) {
        const auto held_agree = [&]<class A, class B>(const A& ours, const B& theirs) {
            if constexpr (std::same_as<A, B>) return results_agree(ours, theirs, tolerance);
            return false;
        };
        return one.index() == other.index() && std::visit(held_agree, one, other);
    } else if constexpr (Hashed<One> || Hashed<Other>) {
        return std::is_permutation(one.begin(), one.end(), other.begin(), other.end(),
                                   [&](auto& a, auto& b) { return pairwise(a)(b); });
    } else if constexpr (Iterable<One> && !(Aggregate<One> && std::same_as<One, Other>)) {
        return std::equal(std::begin(one), std::end(one), std::begin(other), std::end(other),
                          [&](const auto& a, const auto& b) { return pairwise(a)(b); });
    } else if constexpr (TupleLike<One>) {
        return std::apply(std::apply(pairwise, one), other);
    } else {
        return with_members(one,
                            [&](auto&... ours) { return with_members(other, pairwise(ours...)); });
    }
}

// The standard library's, whose == says no more than its parts do.
template <class T>
concept PlainWrapper = std::is_array_v<T> || Optional<T> || OwningPointer<T> || Variant<T> ||
                       TupleLike<T> || (Iterable<T> && requires { typename T::allocator_type; });

template <class One, class Other>
bool results_agree(const One& one, const Other& other, Tolerance tolerance) {
    if constexpr (Number<One> && Number<Other>) {
        return numbers_agree(static_cast<long double>(one), static_cast<long double>(other),
                             tolerance);
    } else if constexpr (Complex<One> && Complex<Other>) {
        return results_agree(one.real(), other.real(), tolerance) &&
               results_agree(one.imag(), other.imag(), tolerance);
    } else if constexpr (Optional<One> && !Optional<Other>) {
        return one && results_agree(*one, other, tolerance);
    } else if constexpr (Optional<Other> && !Optional<One>) {
        return results_agree(other, one, tolerance);
    } else if constexpr (HasParts<One> && HasParts<Other> &&
                         (PlainWrapper<One> || !HaveEquals<One, Other>)) {
        return parts_agree(one, other, tolerance);
    } else if constexpr (Among<One, char*, const char*> && Among<Other, char*, const char*>) {
        return one == other || (one && other && std::string_view(one) == other);
    } else if constexpr (!HaveEquals<One, Other>) {
        static_assert(sizeof(One) == 0,
                      "Lockstep cannot compare these results. Give them an operator==, or pass "
                      "compare_with([](const auto& expected, const auto& actual) { return ...; })");
        return false;
    } else if constexpr (HasParts<One> && std::same_as<One, Other>) {
        // Its own == has the last word, unless a tolerance or a NaN is what it objects to.
        return one == other ||
               ((tolerance.absolute > 0 || tolerance.relative > 0 || holds_nan(one)) &&
                parts_agree(one, other, tolerance));
    } else if constexpr (std::same_as<One, Other> &&
                         (PlainValue<One> || printers::HasPrintTo<One> || printers::Streams<One>)) {
        // These can be looked into, to see if a NaN is all that == objects to.
        return one == other ||
               (same_value(one, other) && same_but_for_nan_signs(show(one), show(other)));
    } else {
        return one == other;
    }
}

}  // namespace detail
}  // namespace lockstep
