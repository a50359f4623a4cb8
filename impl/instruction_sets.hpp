#pragma once

#include <array>
#include <cstdint>
#include <type_traits>

// The instruction sets for which the bitboards are built. Each has a vector layer in vectors/, and
// files of its own name, which alone are compiled with its flags.
//
// If code on both sides of that border used the same inline function, the linker could keep the
// AVX2 copy for both, and the portable engine would die on an older CPU. So only plain data crosses
// it, and every function that those files instantiate has the layer, or its vectors, among its
// template arguments.

namespace lockstep::impl {

struct Portable;
struct Avx2;
struct Avx512;

enum class InstructionSet : std::uint8_t { portable, avx2, avx512 };

// Those of this build, the fastest first.
inline constexpr std::array instruction_sets = {
#if LOCKSTEP_X86
    InstructionSet::avx512, InstructionSet::avx2,
#endif
    InstructionSet::portable};

const char* name_of(InstructionSet set);
const char* description_of(InstructionSet set);

// Whether this CPU has the instructions, and its operating system saves their registers.
bool is_available(InstructionSet set);

// Calls `function(std::type_identity<Layer>())`, for a set that is known only at run time.
template <class Function>
auto with_layer([[maybe_unused]] InstructionSet set, Function function) {
#if LOCKSTEP_X86
    if (set == InstructionSet::avx512) return function(std::type_identity<Avx512>());
    if (set == InstructionSet::avx2) return function(std::type_identity<Avx2>());
#endif
    return function(std::type_identity<Portable>());
}

}  // namespace lockstep::impl
