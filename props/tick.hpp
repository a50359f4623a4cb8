#pragma once

#include <cstdint>

namespace lockstep {

// Counts a feature.
inline void tick(std::uint64_t& count, bool happened) { count += happened ? 1 : 0; }

}  // namespace lockstep
