#include "impl/vectors/portable.hpp"

#include "impl/monomino/lanes.hpp"

namespace lockstep::monomino::impl {

template struct InLanes<lockstep::impl::Portable, Variant::blocks_fall>;
template struct InLanes<lockstep::impl::Portable, Variant::rows_shift>;

}  // namespace lockstep::monomino::impl
