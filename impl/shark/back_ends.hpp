#pragma once

#include <lockstep/observer.hpp>
#include <lockstep/rules/shark.hpp>

// The border between ordinary code and the back ends. impl/instruction_sets.hpp has its rules.

namespace lockstep::shark::impl {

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
