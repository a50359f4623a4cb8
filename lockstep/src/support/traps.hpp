#pragma once

// The code under test may have floating-point exceptions trap. Lockstep's own arithmetic, which
// works with infinities and NaNs, must not die of that.

#include <cfenv>

namespace lockstep::detail {

// Gives those that were on.
inline int disable_traps() {
#ifdef __x86_64__
    // SSE's own register, which a program may have set directly.
    const int traps = static_cast<int>(~__builtin_ia32_stmxcsr() >> 7) & FE_ALL_EXCEPT;
#else
    const int traps = fegetexcept();
#endif
    if (traps != 0) fedisableexcept(FE_ALL_EXCEPT);
    return traps;
}

inline void enable_traps(int traps) {
    if (traps == 0) return;
    feclearexcept(FE_ALL_EXCEPT);  // or one of ours would go off now
    feenableexcept(traps);
}

// Those that the next case runs with.
inline int users_traps = 0;

struct NoTraps {
    NoTraps() = default;
    NoTraps(const NoTraps&) = delete;
    NoTraps& operator=(const NoTraps&) = delete;
    ~NoTraps() { enable_traps(before); }

    const int before = disable_traps();
};

// Nor may it lose subnormals, which a program that is linked with -ffast-math flushes to zero.
class OwnArithmetic : NoTraps {
public:
    OwnArithmetic() {
        if (flushed_ == 0) return;
        std::fegetenv(&theirs_);
        std::fesetenv(FE_DFL_ENV);
    }
    OwnArithmetic(const OwnArithmetic&) = delete;
    OwnArithmetic& operator=(const OwnArithmetic&) = delete;
    ~OwnArithmetic() {
        if (flushed_ != 0) std::fesetenv(&theirs_);
    }

private:
    static unsigned flushing_bits() {
#if defined(__x86_64__)
        return __builtin_ia32_stmxcsr() & 0x8040;
#elif defined(__aarch64__)
        unsigned long control = 0;
        asm volatile("mrs %0, fpcr" : "=r"(control));
        return control >> 24 & 1;
#else
        return 1;
#endif
    }

    const unsigned flushed_ = flushing_bits();
    std::fenv_t theirs_;
};

}  // namespace lockstep::detail
