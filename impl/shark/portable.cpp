#include "impl/vectors/portable.hpp"
#include "impl/shark/play.hpp"

template struct lockstep::shark::impl::BackEnd<lockstep::impl::Portable>;
