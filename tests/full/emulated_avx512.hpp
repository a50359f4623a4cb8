#pragma once

// .ci/full puts this before the AVX-512 back end, to run it on a CPU that has only AVX2.

#define SIMDE_ENABLE_NATIVE_ALIASES
#include <simde/x86/avx512.h>

#include <cstdlib>

// The planted bug.
static const simde__mmask8 counted_lanes = std::getenv("DROP_A_LANE") == nullptr ? 0xff : 0xfd;

// SIMDe has only the form that saturates, and a lane's count of bits never does.
#define _mm512_maskz_cvtepi64_epi8(lanes, sums) \
    simde_mm512_maskz_cvtsepi64_epi8((lanes) & counted_lanes, sums)
#define __builtin_cpu_supports(feature) true
