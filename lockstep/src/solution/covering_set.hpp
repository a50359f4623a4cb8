#pragma once

#include "lockstep/src/execute/executor.hpp"

namespace lockstep::detail {

// The oracle plays a small case a thousand times faster than a program starts. So it plays tens of
// thousands, and this picks the few hundred that show the most combinations of three traits, the
// most telling first. After `time` it picks from those that it has played.
std::vector<TestCase> covering_set(const Executor& oracle, std::uint64_t seed, Seconds time);

}  // namespace lockstep::detail
