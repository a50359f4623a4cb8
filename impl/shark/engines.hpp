#pragma once

#include <lockstep/observer.hpp>
#include <lockstep/rules/shark.hpp>

// The bitboard engines for shark: one algorithm (play.hpp), built once for each instruction set.
// docs/performance.md explains it.

namespace lockstep::shark::impl {

Answer solve_portable(const Case& input);
Answer play_portable(const Case& input, Trace<Frame>& trace);

// Defined only if LOCKSTEP_HAS_AVX2, and callable only if lockstep::impl::has_avx2().
Answer solve_avx2(const Case& input);
Answer play_avx2(const Case& input, Trace<Frame>& trace);

}  // namespace lockstep::shark::impl
