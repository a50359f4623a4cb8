#pragma once

namespace lockstep::impl {

// Whether this CPU runs the avx2 back ends: AVX2, BMI1, BMI2, POPCNT and LZCNT.
bool has_avx2();

}  // namespace lockstep::impl
