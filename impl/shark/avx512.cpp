#include "impl/vectors/avx512.hpp"
#include "impl/shark/play.hpp"

template struct lockstep::shark::impl::BackEnd<lockstep::impl::Avx512>;
