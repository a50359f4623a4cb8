#include "impl/cpu.hpp"

namespace lockstep::impl {

bool has_avx2() {
#if LOCKSTEP_HAS_AVX2
    __builtin_cpu_init();  // games may be registered before main() starts
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
           __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("popcnt") &&
           __builtin_cpu_supports("lzcnt");
#else
    return false;
#endif
}

}  // namespace lockstep::impl
