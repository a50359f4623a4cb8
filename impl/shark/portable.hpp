#pragma once

#include <cstdint>

namespace lockstep::shark::impl {

// The vector layer for any CPU: 128 bits, which is SSE2 on x86-64 and NEON on aarch64.
struct Portable {
    using Vector [[gnu::vector_size(16)]] = std::uint64_t;
    static constexpr int lanes = 2;

    // The lanes from `First` on, of `low` followed by `high`.
    template <int First>
    static Vector window(Vector low, Vector high) {
        return __builtin_shufflevector(low, high, First, First + 1);
    }

    static Vector lane_numbers() { return Vector{0, 1}; }
    static std::uint64_t or_lanes(Vector vector) { return (vector | window<1>(vector, vector))[0]; }
    static bool any(Vector vector) { return or_lanes(vector) != 0; }

    // Baseline x86-64 has no POPCNT, so these add neighbouring bits, then pairs, then nibbles.
    static int count(std::uint64_t word) { return sum_bytes(byte_counts(word)); }

    static int count(Vector a, Vector b, Vector c, Vector d) {
        const Vector bytes = byte_counts(a) + byte_counts(b) + byte_counts(c) + byte_counts(d);
        return sum_bytes(bytes[0] + bytes[1]);
    }

private:
    template <class Words>
    static Words byte_counts(Words bits) {
        const Words pairs = bits - (bits >> 1 & 0x5555'5555'5555'5555);
        const Words nibbles =
            (pairs & 0x3333'3333'3333'3333) + (pairs >> 2 & 0x3333'3333'3333'3333);
        return (nibbles + (nibbles >> 4)) & 0x0f0f'0f0f'0f0f'0f0f;
    }

    // Through 16-bit fields, since the sum may pass 255.
    static int sum_bytes(std::uint64_t bytes) {
        const std::uint64_t fields = (bytes + (bytes >> 8)) & 0x00ff'00ff'00ff'00ff;
        return static_cast<int>(fields * 0x0001'0001'0001'0001 >> 48);
    }
};

}  // namespace lockstep::shark::impl
