#include "lockstep/src/execute/enumeration.hpp"

#include "lockstep/src/choices/walk.hpp"

#include <algorithm>

namespace lockstep::detail {

std::uint64_t Enumeration::number_at(std::uint64_t index) const {
    return shard.count == 1 ? index : shard.number_at(index / block) * block + index % block;
}

std::uint64_t Enumeration::index_of(std::uint64_t number) const {
    if (shard.count == 1) return number;
    const bool is_own = number / block % shard.count == shard.index;
    return shard.share_of(number / block) * block + (is_own ? number % block : 0);
}

std::size_t band_count(const KeyRange& keys) {
    return static_cast<std::size_t>(std::min<Int>(count_of(keys), 1000));
}

std::size_t band_of(const KeyRange& keys, Int key) {
    const Int offset = std::clamp(key, keys.low, keys.high) - keys.low;
    return static_cast<std::size_t>(offset * band_count(keys) / count_of(keys));
}

Int band_start(const KeyRange& keys, std::size_t band) {
    return keys.low + (band * count_of(keys) + band_count(keys) - 1) / band_count(keys);
}

void add_to_band(Tally& tally, const KeyRange& keys, Int key, const Band& more) {
    tally.bands.resize(band_count(keys));
    tally.bands[band_of(keys, key)] += more;
}

}  // namespace lockstep::detail
