#pragma once

#include <bit>
#include <cstdint>
#include <cstring>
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
inline std::uint64_t hash_text(std::uint64_t seed, std::string_view text) {
    std::uint64_t hash = combine(seed, text.size());
    std::uint64_t word = 0;
    for (; text.size() >= sizeof word; text.remove_prefix(sizeof word)) {
        std::memcpy(&word, text.data(), sizeof word);
        hash = (std::rotl(hash, 29) ^ word) * golden_ratio;
    }
    for (const char byte : text) {
        hash = (std::rotl(hash, 29) ^ static_cast<unsigned char>(byte)) * golden_ratio;
    }
    return mix(hash);
}

static_assert(std::endian::native == std::endian::little, "words are read as little-endian");

}  // namespace lockstep::detail
