#pragma once

#include "impl/instruction_sets.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <iterator>
#include <ostream>
#include <ranges>
#include <vector>

namespace lockstep::impl {

inline void PrintTo(InstructionSet set, std::ostream* out) { *out << name_of(set); }

// The portable one first.
inline std::vector<InstructionSet> available_sets() {
    std::vector<InstructionSet> sets;
    std::ranges::copy_if(std::views::reverse(instruction_sets), std::back_inserter(sets),
                         is_available);
    return sets;
}

class OnEachSet : public testing::TestWithParam<InstructionSet> {
    void SetUp() override {
        if (!is_available(GetParam())) GTEST_SKIP() << "this CPU cannot run it";
    }
};

}  // namespace lockstep::impl
