#include <lockstep/detail/same_value.hpp>
#include <lockstep/random.hpp>

#include "lockstep/src/choices/walk.hpp"

#include <gtest/gtest.h>

#include <cfloat>
#include <cmath>

namespace lockstep::detail {
namespace {

template <class One, class Other>
double error_of(One one, Other other, Tolerance tolerance = {.ulps = 1}) {
    double error = -1;
    const bool agree = same_value(one, other, {&tolerance, true, false, &error});
    EXPECT_EQ(agree, error <= greatest_error(tolerance));
    return error;
}

template <class Real>
void expect_steps_to_be_counted() {
    using Limits = std::numeric_limits<Real>;
    for (const Real start : {Real{1}, Real{-1}, Real{0}, -2 * Limits::denorm_min(), Limits::min(),
                             Limits::lowest(), 2 - 2 * Limits::epsilon()}) {
        Real other = start;
        for (int steps = 0; steps < 5; ++steps, other = std::nextafter(other, Limits::infinity())) {
            EXPECT_EQ(error_of(start, other), steps) << start;
            EXPECT_EQ(error_of(other, start), steps) << start;
        }
    }
    EXPECT_EQ(error_of(Real{0}, -Real{0}), 0);
    EXPECT_EQ(error_of(Limits::quiet_NaN(), -Limits::signaling_NaN()), 0);
    EXPECT_EQ(error_of(Limits::infinity(), Limits::infinity()), 0);
    for (const Real other : {Limits::max(), -Limits::infinity(), Limits::quiet_NaN()})
        EXPECT_EQ(error_of(Limits::infinity(), other), endless_error);
}

TEST(ulps, are_the_steps_between_two_values_of_one_type) {
    expect_steps_to_be_counted<float>();
    expect_steps_to_be_counted<double>();
    expect_steps_to_be_counted<long double>();
}

TEST(ulps, are_those_of_the_narrower_type) {
    EXPECT_EQ(error_of(1 + 0x1p-25, 1.0F), 0.25);
    EXPECT_EQ(error_of(1 - 0x1p-25, 1.0F), 0.5);
    EXPECT_EQ(error_of(0x1p-151, 0.0F), 0.25);
    EXPECT_EQ(error_of(1 + 0x1p-54L, 1.0), 0.25);
    EXPECT_EQ(error_of(1e39, INFINITY), 0);
    EXPECT_EQ(error_of(1e39, FLT_MAX), endless_error);
    EXPECT_EQ(error_of(FLT_MAX + 0x1p102, FLT_MAX), 0.25);
    EXPECT_EQ(error_of(3, 4), endless_error);
}

// A reference that no double holds takes the other way through the code.
TEST(ulps, are_the_same_by_bits_and_by_exponents) {
    Random random(1);
    for (int i = 0; i < 20'000; ++i) {
        const auto actual = std::bit_cast<float>(static_cast<std::uint32_t>(random.bits()));
        const double expected = double{actual} * (1 + random.between(-999, 999) * 0x1p-30);
        if (!(std::fabs(expected) < FLT_MAX)) continue;
        ASSERT_NEAR(error_of(expected, actual), error_of(expected * (1 + 0x1p-62L), actual), 1e-6)
            << actual;
    }
}

TEST(tolerance, of_several_bounds_gives_the_least_share_of_any) {
    EXPECT_EQ(error_of(8.0, 10.0, {.absolute = 4}), 2);
    EXPECT_EQ(error_of(6.0F, 8.0F, {.relative = 0.5}), 0.25);
    EXPECT_EQ(error_of(6.0, 8.0, {.absolute = 1, .relative = 0.5}), 0.5);
    EXPECT_EQ(error_of(6.0, 8.0, {.absolute = 8, .relative = 0.5, .ulps = 1}), 0.25);
    EXPECT_LT(error_of(3.5e38, FLT_MAX, {.relative = 0.1, .ulps = 1}), 1);
    EXPECT_THROW(require_sound({.ulps = -1}), std::invalid_argument);
    EXPECT_GT(error_of(0.0L, LDBL_TRUE_MIN, {}), 0);
}

TEST(ranks, go_outwards_from_the_simplest_key_and_have_each_once) {
    for (int low = -4; low <= 4; ++low) {
        for (KeyRange keys{low, low}; keys.high <= 4; ++keys.high) {
            for (Int rank = 0; rank < count_of(keys); ++rank) {
                const Int key = key_at(keys, rank);
                const KeyRange before = first_keys(keys, rank);
                const KeyRange after = first_keys(keys, rank + 1);
                ASSERT_TRUE(rank_of(keys, key) == rank && count_of(after) == rank + 1);
                ASSERT_TRUE(after.low >= keys.low && after.high <= keys.high);
                ASSERT_TRUE(key == (after.low < before.low ? after.low : after.high));
            }
        }
    }
}

}  // namespace
}  // namespace lockstep::detail
