#pragma once

#include <lockstep/detail/show.hpp>

namespace lockstep {

// An option of LOCKSTEP_AGREE. Two numbers agree if they are within either bound, also inside
// containers and structs. `relative` is a share of the larger magnitude.
struct Tolerance {
    double absolute = 0;
    double relative = 0;
};

namespace detail {

// Only a NaN makes a value differ from itself.
template <class T>
bool holds_nan(const T& value) {
    const T& itself = value;
    return !(value == itself);
}

// Zeroes each float or double that is a NaN in both objects.
void blank_shared_nans(void* one, void* other, std::size_t size);

bool same_but_for_nan_signs(const std::string& one, const std::string& other);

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
concept HasParts = !TextLike<T> && (Optional<T> || OwningPointer<T> || Variant<T> ||
                                    Collection<T> || TupleLike<T> || Aggregate<T>);

template <class One, class Other>
concept HaveEquals = requires(const One& one, const Other& other) { one == other; };

// ==, but a NaN equals a NaN, and numbers may differ by the tolerance. Unless it is `Strict`, any
// types compile, and what cannot be looked into beside a NaN counts as equal.
template <bool Strict = true, class One, class Other>
bool same_value(const One& one, const Other& other, Tolerance tolerance = {});

template <bool Strict, class One, class Other>
bool same_parts(const One& one, const Other& other, Tolerance tolerance) {
    const auto pairwise = [&](const auto&... ours) {
        return [&](const auto&... theirs) {
            return (same_value<Strict>(ours, theirs, tolerance) && ...);
        };
    };
    if constexpr (Optional<One> || OwningPointer<One>) {
        return one && other ? same_value<Strict>(*one, *other, tolerance) : !one && !other;
    } else if constexpr (Variant<One>) {
        const auto held_agree = [&]<class A, class B>(const A& ours, const B& theirs) {
            if constexpr (std::same_as<A, B>) return same_value<Strict>(ours, theirs, tolerance);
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

// A type's own == has the last word, unless a tolerance or a NaN is what it objects to.
template <bool Strict, class T>
bool same_despite_equals(const T& one, const T& other, Tolerance tolerance) {
    constexpr bool is_plain = std::is_trivially_copyable_v<T> && std::copy_constructible<T>;
    const bool has_nans = holds_nan(one) && holds_nan(other);
    if constexpr (HasParts<T> && (Strict || !is_plain)) {
        return (has_nans || tolerance.absolute > 0 || tolerance.relative > 0) &&
               same_parts<Strict>(one, other, tolerance);
    } else if constexpr (is_plain) {
        T ours = one;
        T theirs = other;
        blank_shared_nans(&ours, &theirs, sizeof ours);
        return has_nans && ours == theirs;
    } else if constexpr (printers::HasPrintTo<T> || printers::Streams<T>) {
        return has_nans && same_but_for_nan_signs(show(one), show(other));
    } else {
        return has_nans && !Strict;
    }
}

// A container claims == whatever its elements are, so only the leaves are asked for theirs. These
// are the standard library's, whose == says no more than its parts do.
template <class T>
concept PlainWrapper = std::is_array_v<T> || Optional<T> || OwningPointer<T> || Variant<T> ||
                       TupleLike<T> || (Iterable<T> && requires { typename T::allocator_type; });

template <bool Strict, class One, class Other>
bool same_value(const One& one, const Other& other, Tolerance tolerance) {
    if constexpr (Number<One> && Number<Other>) {
        return numbers_agree(static_cast<long double>(one), static_cast<long double>(other),
                             tolerance);
    } else if constexpr (Complex<One> && Complex<Other>) {
        return same_value<Strict>(one.real(), other.real(), tolerance) &&
               same_value<Strict>(one.imag(), other.imag(), tolerance);
    } else if constexpr (Optional<One> && !Optional<Other>) {
        return one && same_value<Strict>(*one, other, tolerance);
    } else if constexpr (Optional<Other> && !Optional<One>) {
        return same_value<Strict>(other, one, tolerance);
    } else if constexpr (HasParts<One> && HasParts<Other> &&
                         (PlainWrapper<One> || !HaveEquals<One, Other>)) {
        return same_parts<Strict>(one, other, tolerance);
    } else if constexpr (Among<One, char*, const char*> && Among<Other, char*, const char*>) {
        return one == other || (one && other && std::string_view(one) == other);
    } else if constexpr (!HaveEquals<One, Other>) {
        static_assert(!Strict,
                      "Lockstep cannot compare these results. Give them an operator==, or pass "
                      "compare_with([](const auto& expected, const auto& actual) { return ...; })");
        return true;
    } else if constexpr (std::same_as<One, Other>) {
        return one == other || same_despite_equals<Strict>(one, other, tolerance);
    } else {
        return one == other;
    }
}

}  // namespace detail
}  // namespace lockstep
