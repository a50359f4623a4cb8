#include "impl/vectors/avx512.hpp"

#include "impl/monomino/lanes.hpp"

namespace lockstep::monomino::impl {

template struct InLanes<lockstep::impl::Avx512, Variant::blocks_fall>;
template struct InLanes<lockstep::impl::Avx512, Variant::rows_shift>;

}  // namespace lockstep::monomino::impl
