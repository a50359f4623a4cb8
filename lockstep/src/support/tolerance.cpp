#include <lockstep/detail/tolerance.hpp>

#include "lockstep/src/support/traps.hpp"

#include <algorithm>
#include <cmath>
#include <stdexcept>
#include <utility>

namespace lockstep::detail {
namespace {

// How many values of the type lie between the two, counting a part of a step as that part.
template <class Real>
long double steps_between(long double one, long double other) {
    using Limits = std::numeric_limits<Real>;
    // The binade, counted from the subnormals', and the steps from the start of the one before.
    const auto place = [](long double value) {
        const int exponent = std::max(std::ilogb(value), Limits::min_exponent - 1);
        return std::pair(exponent - Limits::min_exponent + 1,
                         std::scalbn(std::fabs(value), Limits::digits - 1 - exponent));
    };
    const auto [our_binade, our_steps] = place(one);
    const auto [their_binade, their_steps] = place(other);
    const int sign = std::signbit(one) == std::signbit(other) ? -1 : 1;
    return std::fabs(std::scalbn(1.0L * (our_binade + sign * their_binade), Limits::digits - 1) +
                     (our_steps + sign * their_steps));
}

template <class Real>
double error_as(const Tolerance& tolerance, long double one, long double other) {
    if (std::isnan(one) || std::isnan(other))
        return std::isnan(one) && std::isnan(other) ? 0 : endless_error;
    const auto overflows = [&](long double it) {
        return std::isinf(it) || (std::floating_point<Real> && tolerance.ulps > 0 &&
                                  std::isinf(static_cast<Real>(it)));
    };
    if (overflows(one) && overflows(other) && (one < 0) == (other < 0)) return 0;
    if (std::isinf(one) || std::isinf(other)) return endless_error;
    if (one == other) return 0;
    return error_within(tolerance, one, other, [&] {
        if constexpr (std::integral<Real>) {
            return HUGE_VALL;
        } else {
            return overflows(one) || overflows(other) ? HUGE_VALL : steps_between<Real>(one, other);
        }
    });
}

}  // namespace

void require_sound(const Tolerance& tolerance) {
    if (tolerance.absolute >= 0 && tolerance.relative >= 0 && tolerance.ulps >= 0) return;
    throw std::invalid_argument("a bound of its Tolerance is negative or NaN");
}

const char* unit_of_error(const Tolerance& tolerance) {
    if (bounds_in(tolerance) > 1) return "of the tolerance";
    return tolerance.ulps > 0 ? "ulps" : tolerance.relative > 0 ? "relative" : "absolute";
}

double error_between(const Tolerance& tolerance, long double one, long double other,
                     Precision precision) {
    const OwnArithmetic ours;
    const auto is_double = [](long double it) { return static_cast<double>(it) == it; };
    // As a proof's loop has it, to the last bit.
    if (precision == Precision::floats && is_double(one) && is_double(other))
        return error_of_floats(tolerance, static_cast<double>(one), static_cast<double>(other));
    if (precision == Precision::floats) return error_as<float>(tolerance, one, other);
    if (precision == Precision::doubles) return error_as<double>(tolerance, one, other);
    if (precision == Precision::long_doubles) return error_as<long double>(tolerance, one, other);
    return error_as<std::int64_t>(tolerance, one, other);
}

}  // namespace lockstep::detail
