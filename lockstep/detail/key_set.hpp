#pragma once

#include <lockstep/concepts.hpp>

#include <cstdint>
#include <vector>

namespace lockstep::detail {

// The pairs of oracle and engine states that the explorer has seen. Open addressing, because
// look-ups are most of a proof's cache misses. Keys are stored whole: a collision loses nothing.
class KeyPairSet {
public:
    // Whether the pair is new.
    bool insert(const StateKey& oracle, const StateKey& engine);

private:
    struct Pair {
        StateKey oracle;
        StateKey engine;
        bool operator==(const Pair&) const = default;
    };

    std::uint32_t& slot_for(const Pair& pair);

    std::vector<Pair> pairs_;
    std::vector<std::uint32_t> slots_ = std::vector<std::uint32_t>(64);  // 1 + an index, or 0
};

}  // namespace lockstep::detail
