#include "impl/vectors/avx2.hpp"
#include "props/tests/shark_wrappers.hpp"

template struct lockstep::shark::impl::Planes<lockstep::impl::Avx2>;
