#include "impl/vectors/portable.hpp"
#include "props/tests/shark_wrappers.hpp"

template struct lockstep::shark::impl::Planes<lockstep::impl::Portable>;
