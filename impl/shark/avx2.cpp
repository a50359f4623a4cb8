#include "impl/shark/avx2.hpp"

#include "impl/shark/play.hpp"

template struct lockstep::shark::impl::BackEnd<lockstep::shark::impl::Avx2>;
