#include "impl/vectors/avx2.hpp"
#include "impl/shark/play.hpp"

template struct lockstep::shark::impl::BackEnd<lockstep::impl::Avx2>;
