#pragma once

#include <cstdint>

// What the code under test tells a guided search.

namespace lockstep::detail {

// Instrumented code reports only while this is open. Lockstep's templates are compiled with the
// user's flags, and the linker may even give its libraries the user's copy of an inline function.
struct Gate {
    bool open = false;
    std::uint32_t last_block = 0;
};

inline Gate gate;

// Opens or shuts the gate for a scope. It calls no function, since that could be instrumented too.
template <bool Open>
class GateScope {
public:
    [[gnu::always_inline]] GateScope() : before_(__atomic_load_n(&gate.open, __ATOMIC_RELAXED)) {
        if constexpr (Open) __atomic_store_n(&gate.last_block, 0, __ATOMIC_RELAXED);
        __atomic_store_n(&gate.open, Open, __ATOMIC_RELAXED);
    }
    GateScope(const GateScope&) = delete;
    GateScope& operator=(const GateScope&) = delete;
    [[gnu::always_inline]] ~GateScope() { __atomic_store_n(&gate.open, before_, __ATOMIC_RELAXED); }

private:
    bool before_;
};

using UnderTest = GateScope<true>;
using NotUnderTest = GateScope<false>;

// The case in hand has this score. `name` must last; with a line, it is a file's.
void report_score(const char* name, unsigned line, double score);

// Says, before main, that some property calls target().
bool note_target_call();
template <class>
inline const bool calls_target = note_target_call();

}  // namespace lockstep::detail
