#include "impl/instruction_sets.hpp"

#include <cstddef>

namespace lockstep::impl {

const char* name_of(InstructionSet set) {
    constexpr std::array names = {"portable", "avx2", "avx512"};
    return names[static_cast<std::size_t>(set)];
}

const char* description_of(InstructionSet set) {
    constexpr std::array descriptions = {"any CPU", "AVX2 and BMI2", "AVX-512"};
    return descriptions[static_cast<std::size_t>(set)];
}

// The features are the flags in CMakeLists.txt. The compiler's test denies AVX2 and AVX-512 unless
// XGETBV says that the operating system has enabled them.
bool is_available(InstructionSet set) {
#if LOCKSTEP_X86
    __builtin_cpu_init();  // games may be registered before main() starts
    const bool avx2 = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
                      __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("popcnt") &&
                      __builtin_cpu_supports("lzcnt");
    const bool avx512 = __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512bw") &&
                        __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512vl");
    if (set == InstructionSet::avx2) return avx2;
    if (set == InstructionSet::avx512) return avx2 && avx512;
#endif
    return set == InstructionSet::portable;
}

}  // namespace lockstep::impl
