#pragma once

#include <immintrin.h>

#include <cstdint>

namespace lockstep::shark::impl {

// The vector layer for AVX2. Only for files that are built with LOCKSTEP_AVX2_FLAGS.
struct Avx2 {
    using Vector [[gnu::vector_size(32)]] = std::uint64_t;
    static constexpr int lanes = 4;

    // The lanes from `First` on, of `low` followed by `high`.
    template <int First>
    static Vector window(Vector low, Vector high) {
        const Vector middle = __builtin_shufflevector(low, high, 2, 3, 4, 5);
        if constexpr (First == 1) return __builtin_shufflevector(low, middle, 1, 4, 3, 6);
        if constexpr (First == 3) return __builtin_shufflevector(middle, high, 1, 4, 3, 6);
        return middle;
    }

    static Vector lane_numbers() { return Vector{0, 1, 2, 3}; }

    static std::uint64_t or_lanes(Vector vector) {
        const auto half = __builtin_shufflevector(vector, vector, 0, 1) |
                          __builtin_shufflevector(vector, vector, 2, 3);
        return (half | __builtin_shufflevector(half, half, 1, 0))[0];
    }

    static bool any(Vector vector) {
        const auto bits = reinterpret_cast<__m256i>(vector);
        return _mm256_testz_si256(bits, bits) == 0;
    }

    static int count(std::uint64_t word) { return __builtin_popcountll(word); }

    static int count(Vector a, Vector b) {
        return count(a[0]) + count(a[1]) + count(a[2]) + count(a[3]) +  //
               count(b[0]) + count(b[1]) + count(b[2]) + count(b[3]);
    }
};

}  // namespace lockstep::shark::impl
