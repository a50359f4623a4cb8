#include "impl/shark/portable.hpp"

#include "impl/shark/play.hpp"

template struct lockstep::shark::impl::BackEnd<lockstep::shark::impl::Portable>;
