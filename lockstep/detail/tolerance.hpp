#pragma once

#include <bit>
#include <concepts>
#include <cstdint>
#include <limits>

namespace lockstep {

// An option of LOCKSTEP_AGREE. Two numbers agree if they are within any of the bounds, also inside
// containers and structs. docs/proofs.md defines them.
struct Tolerance {
    double absolute = 0;
    double relative = 0;  // a share of the larger magnitude
    double ulps = 0;      // steps from one value of the narrower type to the next
};

namespace detail {

inline constexpr double endless_error = std::numeric_limits<double>::infinity();

// An error is in the unit of the tolerance's one bound. If it has several, the error is the least
// share that it takes of any.
[[gnu::always_inline]] inline int bounds_in(const Tolerance& it) {
    return int{it.absolute > 0} + int{it.relative > 0} + int{it.ulps > 0};
}

inline double greatest_error(const Tolerance& it) {
    return bounds_in(it) > 1 ? 1 : it.absolute + it.relative + it.ulps;
}

// Throws std::invalid_argument.
void require_sound(const Tolerance& tolerance);

const char* unit_of_error(const Tolerance& tolerance);

// For two finite numbers that differ. `steps` gives the ulps between them.
template <class Real, class Steps>
[[gnu::always_inline]] inline double error_within(const Tolerance& it, Real one, Real other,
                                                  const Steps& steps) {
    const auto magnitude = [](Real value) { return value < 0 ? -value : value; };
    const auto relative = [&] {
        const Real larger = magnitude(one) > magnitude(other) ? magnitude(one) : magnitude(other);
        return magnitude(one - other) / larger;
    };
    Real error = magnitude(one - other);
    if (bounds_in(it) <= 1) {
        error = it.ulps > 0 ? steps() : it.relative > 0 ? relative() : error;
    } else {
        error = it.absolute > 0 ? error / it.absolute : relative() / it.relative;
        if (it.relative > 0 && relative() / it.relative < error) error = relative() / it.relative;
        if (it.ulps > 0 && steps() / it.ulps < error) error = steps() / it.ulps;
    }
    // However small, it must not round to none.
    constexpr double least = std::numeric_limits<double>::min();
    return error < least && bounds_in(it) == 0 ? least : static_cast<double>(error);
}

// A conversion gives 0 for a subnormal in a program that is linked with -ffast-math.
[[gnu::always_inline]] inline double as_double(float value) {
    const auto bits = std::bit_cast<std::int32_t>(value);
    if ((bits & 0x7f80'0000) != 0) return value;
    return (bits & INT32_MAX) * (bits < 0 ? -0x1p-149 : 0x1p-149);
}

[[gnu::always_inline]] inline double as_double(double value) { return value; }

// For a float and a float or a double. It is inlined into proofs, and tells infinities and NaNs by
// their bits, since the user's file may be compiled with -ffast-math.
[[gnu::always_inline]] inline double error_of_floats(const Tolerance& it, double one,
                                                     double other) {
    constexpr std::int64_t infinity = 0x7ff0'0000'0000'0000;
    constexpr std::int64_t least_normal = 0x3810'0000'0000'0000;  // FLT_MIN
    constexpr std::int64_t overflow = 0x47ef'ffff'f000'0000;      // it rounds to a float's infinity
    const auto bits = [](double value) { return std::bit_cast<std::int64_t>(value); };
    const std::int64_t ours = bits(one) & INT64_MAX;
    const std::int64_t theirs = bits(other) & INT64_MAX;
    const bool is_opposite = (bits(one) ^ bits(other)) < 0;
    if (ours > infinity || theirs > infinity)
        return ours > infinity && theirs > infinity ? 0 : endless_error;
    const bool overflows = ours >= overflow || theirs >= overflow;
    if (overflows) {
        const std::int64_t limit = it.ulps > 0 ? overflow : infinity;
        if (ours >= limit && theirs >= limit && !is_opposite) return 0;
        if (ours == infinity || theirs == infinity) return endless_error;
    }
    if (ours == theirs && (!is_opposite || ours == 0)) return 0;
    return error_within(it, one, other, [&] {
        if (overflows) return endless_error;
        // In 2^29ths of a step from zero.
        const auto place = [](std::int64_t magnitude) {
            return magnitude >= least_normal
                       ? magnitude - least_normal + (std::int64_t{1} << 52)
                       : static_cast<std::int64_t>(std::bit_cast<double>(magnitude) * 0x1p178);
        };
        const std::int64_t gap = place(ours) + (is_opposite ? place(theirs) : -place(theirs));
        return static_cast<double>(gap < 0 ? -gap : gap) * 0x1p-29;
    });
}

// The narrower real type of two numbers.
enum class Precision : std::uint8_t { integers, floats, doubles, long_doubles };

template <class One, class Other>
consteval Precision precision_of() {
    if (std::same_as<One, float> || std::same_as<Other, float>) return Precision::floats;
    if (std::same_as<One, double> || std::same_as<Other, double>) return Precision::doubles;
    return std::integral<One> && std::integral<Other> ? Precision::integers
                                                      : Precision::long_doubles;
}

// For any two numbers: a long double holds every 64-bit integer.
double error_between(const Tolerance& tolerance, long double one, long double other,
                     Precision precision);

}  // namespace detail
}  // namespace lockstep
