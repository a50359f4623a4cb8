#pragma once

// Three fast functions. With `Planted`, each has a mistake that its author could well have made.

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <numbers>
#include <vector>

namespace quick {

// The nearest whole number, with halves away from zero, and without a call or a branch on the sign.
template <bool Planted>
float round(float x) {
    // Adding a half carries the float just below it up to 1.
    const float nudge = Planted ? 0.5F : 0.49999997F;
    if (!(std::fabs(x) < 0x1p23F)) return x;
    const auto whole = static_cast<std::int32_t>(std::fabs(x) + nudge);
    return std::copysign(static_cast<float>(whole), x);
}

// 2^n times a polynomial in what is left of x.
template <bool Planted>
float exp(float x) {
    // The planted limit has one digit too few, and is two floats early.
    constexpr float highest = Planted ? 88.72282F : 88.722832F;
    if (!(x <= highest)) return x * INFINITY;
    if (x < -104) return 0;
    const double twos = x * std::numbers::log2e;
    const double shifted = twos + 0x1.8p52;  // its low bits are now the nearest integer
    const double r = (twos - (shifted - 0x1.8p52)) * std::numbers::ln2;
    const double tail = 1.0 / 24 + r * (1.0 / 120 + r * (1.0 / 720 + r * (1.0 / 5040)));
    const double sum = 1 + r * (1 + r * (0.5 + r * (1.0 / 6 + r * tail)));
    const std::uint64_t scale = std::bit_cast<std::uint64_t>(shifted) << 52;
    return static_cast<float>(std::bit_cast<double>(std::bit_cast<std::uint64_t>(sum) + scale));
}

// The index of the first byte that equals `wanted` in either case, or the size. A word is a vector
// of eight lanes.
template <bool Planted>
std::size_t find(const std::vector<std::uint8_t>& bytes, std::uint8_t wanted) {
    constexpr std::uint64_t ones = 0x0101'0101'0101'0101;
    constexpr std::uint64_t top_bits = 0x80 * ones;
    const auto lower = [](std::uint64_t word) {
        const auto at_least = [word](std::uint64_t it) {
            return (word & ~top_bits) + (0x80 - it) * ones;
        };
        // The planted alphabet has one letter too many.
        const std::uint64_t capitals = at_least('A') & ~at_least('A' + (Planted ? 27 : 26)) & ~word;
        return word | (capitals & top_bits) >> 2;
    };
    for (std::size_t at = 0; at < bytes.size(); at += 8) {
        std::uint64_t word = wanted * ones;  // so the first spare lane matches
        std::memcpy(&word, bytes.data() + at, std::min<std::size_t>(bytes.size() - at, 8));
        word = lower(word) ^ lower(wanted * ones);
        if (const std::uint64_t zeros = (word - ones) & ~word & top_bits; zeros != 0)
            return at + static_cast<std::size_t>(std::countr_zero(zeros)) / 8;
    }
    return bytes.size();
}

}  // namespace quick
