#pragma once

#include <cstdint>
#include <string_view>

namespace lockstep::detail {

// SplitMix64's finaliser. Saved digests and seeds depend on it, so it can never change.
constexpr std::uint64_t mix(std::uint64_t bits) {
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
    return bits ^ bits >> 31;
}

inline constexpr std::uint64_t golden_ratio = 0x9e3779b97f4a7c15;

constexpr std::uint64_t combine(std::uint64_t hash, std::uint64_t value) {
    return mix(mix(hash + golden_ratio) ^ value);
}

// The same on every platform, unlike std::hash.
std::uint64_t hash_text(std::uint64_t seed, std::string_view text);

}  // namespace lockstep::detail
