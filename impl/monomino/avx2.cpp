#include "impl/vectors/avx2.hpp"

#include "impl/monomino/lanes.hpp"

namespace lockstep::monomino::impl {

template struct InLanes<lockstep::impl::Avx2, Variant::blocks_fall>;
template struct InLanes<lockstep::impl::Avx2, Variant::rows_shift>;

}  // namespace lockstep::monomino::impl
