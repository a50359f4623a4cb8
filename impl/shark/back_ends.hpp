#pragma once

#include <lockstep/observer.hpp>
#include <lockstep/rules/shark.hpp>

// The border between ordinary code and code built for one instruction set.
//
// If both sides used the same inline function, the linker could keep the AVX2 copy for both, and
// the portable engine would die on an older CPU. So only plain data crosses this border, and every
// function that a back end instantiates has the instruction set among its template arguments.

namespace lockstep::shark::impl {

struct Portable;
struct Avx2;

struct Input {
    const Cell* cells;  // a Grid's storage
    int size;
    int colours;
};

template <class Isa>
struct BackEnd {
    static Answer solve(const Input& input);
    static Answer play(const Input& input, Trace<Frame>& trace);
};

}  // namespace lockstep::shark::impl
