#include "impl/shark/engines.hpp"

#include "impl/shark/back_ends.hpp"

namespace lockstep::shark::impl {
namespace {

Input plain(const Case& input) { return {input.grid[0], input.grid.size(), input.colours}; }

}  // namespace

Answer solve_portable(const Case& input) { return BackEnd<Portable>::solve(plain(input)); }

Answer play_portable(const Case& input, Trace<Frame>& trace) {
    return BackEnd<Portable>::play(plain(input), trace);
}

#if LOCKSTEP_HAS_AVX2
Answer solve_avx2(const Case& input) { return BackEnd<Avx2>::solve(plain(input)); }

Answer play_avx2(const Case& input, Trace<Frame>& trace) {
    return BackEnd<Avx2>::play(plain(input), trace);
}
#endif

}  // namespace lockstep::shark::impl
