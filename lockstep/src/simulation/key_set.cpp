#include <lockstep/detail/key_set.hpp>

#include <lockstep/detail/hash.hpp>

#include <stdexcept>

namespace lockstep::detail {

bool KeyPairSet::insert(const StateKey& oracle, const StateKey& engine) {
    constexpr std::size_t most_pairs = std::size_t{1} << 24;
    const Pair pair{oracle, engine};
    std::uint32_t& slot = slot_for(pair);
    if (slot != 0) return false;
    if (pairs_.size() == most_pairs) {
        throw std::length_error("more than 16,777,216 states: does a key hold a counter?");
    }
    pairs_.push_back(pair);
    slot = static_cast<std::uint32_t>(pairs_.size());
    if (pairs_.size() * 3 > slots_.size()) {
        slots_.assign(slots_.size() * 2, 0);
        std::uint32_t number = 0;
        for (const Pair& known : pairs_) slot_for(known) = ++number;
    }
    return true;
}

std::uint32_t& KeyPairSet::slot_for(const Pair& pair) {
    const std::size_t mask = slots_.size() - 1;
    std::size_t at = mix(mix(pair.oracle[0] + pair.oracle[1] * golden_ratio) + pair.engine[0] +
                         pair.engine[1] * golden_ratio) &
                     mask;
    while (slots_[at] != 0 && pairs_[slots_[at] - 1] != pair) at = (at + 1) & mask;
    return slots_[at];
}

}  // namespace lockstep::detail
