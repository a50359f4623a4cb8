#include <lockstep/detail/hash.hpp>

#include <bit>
#include <cstring>

namespace lockstep::detail {

static_assert(std::endian::native == std::endian::little, "words are read as little-endian");

std::uint64_t hash_text(std::uint64_t seed, std::string_view text) {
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

}  // namespace lockstep::detail
