#pragma once

#include "lockstep/src/campaign/state.hpp"

// What a segment stores of an enumeration, and of errors under a tolerance.
namespace lockstep::detail {

void describe_scope(const Keys& keys, Segment& segment);

}  // namespace lockstep::detail
