#include "impl/shark/avx2.hpp"
#include "props/tests/shark_primitives.hpp"

namespace lockstep::shark::impl {

constinit const Primitives avx2_small = Wrapped<SmallPlane<Avx2>>::named("avx2_small");
constinit const Primitives avx2_wide = Wrapped<WidePlane<Avx2>>::named("avx2_wide");

}  // namespace lockstep::shark::impl
