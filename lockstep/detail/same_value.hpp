#pragma once

#include <lockstep/detail/parts.hpp>
#include <lockstep/detail/tolerance.hpp>

#include <string>
#include <vector>

namespace lockstep::detail {

// How two values may differ.
struct Leeway {
    const Tolerance* tolerance = nullptr;
    bool for_integers = false;
    bool in_addresses = false;      // each side had its own copy of whatever pointers lead to
    double* worst_error = nullptr;  // it is raised to that of each two numbers
};

// Only a NaN makes a value differ from itself.
template <class T>
bool holds_nan(const T& value) {
    const T& itself = value;
    return !(value == itself);
}

// Zeroes each float or double that is a NaN in both objects.
void blank_shared_nans(void* one, void* other, std::size_t size);

bool same_but_for_nan_signs(const std::string& one, const std::string& other);

bool numbers_agree(long double one, long double other, Precision precision, Leeway leeway);

// An item of an unordered container. Those of one key have the same group.
struct GroupedItem {
    const void* group;
    const void* item;
};

// Whether they can be paired off. That takes linear time if partners are in the same group.
bool match_up(const std::vector<GroupedItem>& ours, const std::vector<GroupedItem>& theirs,
              bool (*agree)(const void* our_item, const void* their_item, Leeway), Leeway leeway);

template <class T>
concept Whole = std::integral<T> || Among<T, Int128, Uint128>;

template <class T>
concept Number = std::is_arithmetic_v<T> && !Character<T> && !Among<T, bool, Int128, Uint128>;

template <class T>
concept Complex = requires(const T& number) { T(number.real(), number.imag()); };

template <class T>
struct IsReal : std::bool_constant<std::floating_point<T> || Complex<T>> {};

template <class T>
concept Hashed = requires { typename T::hasher; };

// A conversion may leave out most of a value. One to the other side's own number is meant, though.
template <class T, class Other>
concept LosesByConverting =
    std::is_class_v<T> && !is_standard<T>() &&
    (std::is_class_v<Other> ||
     (!std::same_as<Other, bool> && requires(const T& value) { value.operator bool(); }));

template <class One, class Other>
concept HaveEquals = requires(const One& one, const Other& other) { one == other; } &&
                     (DeclaresEquals<One, Other> || DeclaresEquals<Other, One> ||
                      !(LosesByConverting<One, Other> || LosesByConverting<Other, One>));

// ==, but a NaN equals a NaN, and zeros have signs unless there is a tolerance. Unless it is
// `Strict`, any types compile, and those that cannot be compared differ.
template <bool Strict = true, class One, class Other>
bool same_value(const One& one, const Other& other, Leeway leeway = {});

template <class Index, class Items>
auto grouped_by(const Index& index, const Items& items) {
    std::vector<GroupedItem> all;
    for (const auto& item : items) {
        auto found = index.end();
        if constexpr (requires {
                          typename Index::mapped_type;
                          index.find(item.first);
                      }) {
            found = index.find(item.first);
        } else if constexpr (requires { index.find(item); }) {
            found = index.find(item);
        }
        all.push_back({found == index.end() ? nullptr : &*found, &item});
    }
    return all;
}

template <bool Strict, class One, class Other>
bool same_parts(const One& one, const Other& other, Leeway leeway) {
    if constexpr (Hashed<One>) {
        const auto agree = [](const void* ours, const void* theirs, Leeway given) {
            return same_value<Strict>(*static_cast<decltype(&*one.begin())>(ours),
                                      *static_cast<decltype(&*other.begin())>(theirs), given);
        };
        return match_up(detail::grouped_by(one, one), detail::grouped_by(one, other), agree,
                        leeway);
    } else if constexpr (Hashed<Other>) {
        return same_parts<Strict>(other, one, leeway);
    } else {
        return detail::all_parts(one, other, [&](const auto& ours, const auto& theirs) {
            return same_value<Strict>(ours, theirs, leeway);
        });
    }
}

// Leaves whatever else it has. A view has nothing else, and writing through it would do harm.
template <class T>
bool blank_parts(T& copy) {
    if constexpr (requires { copy.clear(); }) {
        copy.clear();
    } else if constexpr (Optional<T> && requires { *copy = {}; }) {
        if (copy) *copy = {};
    } else if constexpr (!View<T> && requires { *copy.begin() = {}; }) {
        for (auto&& item : copy) item = {};
    } else {
        return false;
    }
    return true;
}

// A type's own == has the last word. If the leeway or a NaN may be what it objects to, it is asked
// again without the parts that agree.
template <class T>
bool same_despite_equals(const T& one, const T& other, Leeway leeway) {
    const bool has_nans = holds_nan(one) && holds_nan(other);
    if (!has_nans && leeway.tolerance == nullptr && !leeway.in_addresses) return false;
    if constexpr (Aggregate<T>) {
        if (same_parts<false>(one, other, leeway)) return true;
    } else if constexpr (Complex<T>) {
        return same_value(one.real(), other.real(), leeway) &&
               same_value(one.imag(), other.imag(), leeway);
    } else if constexpr (HasParts<T> && std::copy_constructible<T> &&
                         !requires { requires std::same_as<T, typename T::value_type>; }) {
        if (!same_parts<false>(one, other, leeway)) return false;
        T ours = one;
        T theirs = other;
        return blank_parts(ours) && blank_parts(theirs) ? ours == theirs : View<T> || TupleLike<T>;
    }
    if constexpr (std::is_trivially_copyable_v<T> && std::copy_constructible<T>) {
        T ours = one;
        T theirs = other;
        blank_shared_nans(&ours, &theirs, sizeof ours);
        return has_nans && ours == theirs;
    }
    return false;
}

template <class One, class Other>
bool same_number(One one, Other other, Leeway leeway) {
    if constexpr (Whole<One> && Whole<Other>) {
        const auto is_negative = [](auto it) { return !(it > 0) && it != 0; };
        if (!leeway.for_integers || !Number<One> || !Number<Other>) {
            return is_negative(+one) == is_negative(+other) &&
                   static_cast<Uint128>(one) == static_cast<Uint128>(other);
        }
    } else if constexpr (Whole<One> || Whole<Other>) {
        if (one == 0 && other == 0) return true;  // an integer's has no sign
    }
    return numbers_agree(static_cast<long double>(one), static_cast<long double>(other),
                         precision_of<One, Other>(), leeway);
}

template <bool Strict, class One, class Other>
bool same_value(const One& one, const Other& other, Leeway leeway) {
    constexpr bool is_plain = (PlainWrapper<One> && (PlainWrapper<Other> || !HasParts<Other>)) ||
                              (PlainWrapper<Other> && !HasParts<One>);
    constexpr bool has_own_equals = !is_plain && requires { requires HaveEquals<One, Other>; };
    if constexpr ((Whole<One> || Number<One>) && (Whole<Other> || Number<Other>)) {
        return same_number(one, other, leeway);
    } else if constexpr (Complex<One> && Complex<Other> &&
                         (is_standard<One>() || !has_own_equals)) {
        return same_value<Strict>(one.real(), other.real(), leeway) &&
               same_value<Strict>(one.imag(), other.imag(), leeway);
    } else if constexpr (Optional<One> && !Optional<Other> &&
                         (PlainWrapper<One> || !has_own_equals)) {
        return one && same_value<Strict>(*one, other, leeway);
    } else if constexpr (Optional<Other> && !Optional<One> &&
                         (PlainWrapper<Other> || !has_own_equals)) {
        return same_value<Strict>(other, one, leeway);
    } else if constexpr (HasParts<One> && HasParts<Other> && !has_own_equals) {
        return same_parts<Strict>(one, other, leeway);
    } else if constexpr (Among<One, char*, const char*> && Among<Other, char*, const char*>) {
        return one == other || (one && other && std::string_view(one) == other);
    } else if constexpr (std::is_pointer_v<One> && std::is_pointer_v<Other>) {
        return one == other || (leeway.in_addresses && one && other);
    } else if constexpr (requires { one.lock() == other.lock(), one.expired(); }) {
        return same_value(one.lock().get(), other.lock().get(), leeway);
    } else if constexpr (!HaveEquals<One, Other>) {
        static_assert(!Strict,
                      "Lockstep cannot compare these values. Give them an operator==, or pass "
                      "compare_with([](const auto& expected, const auto& actual) { return ...; })");
        return false;
    } else if constexpr (std::same_as<One, Other>) {
        return one == other || same_despite_equals(one, other, leeway);
    } else {
        return one == other;
    }
}

}  // namespace lockstep::detail
