#pragma once

#include "lockstep/src/search/shrinking.hpp"
#include "lockstep/src/solution/input_order.hpp"
#include "lockstep/src/solution/subject.hpp"

#include <cstdint>
#include <functional>
#include <optional>

namespace lockstep::detail {

struct Suspicion {
    Verdict verdict;  // the trial's, or flaky
    Witness witness;
};

// Runs a failing input again, alone. Nothing if only the machine was at fault.
std::optional<Suspicion> confirm(const Subject& subject, Witness witness);

// What the program has been through.
struct SearchRecord {
    std::uint64_t cases = 0;  // up to and including the one that failed
    std::uint64_t sanitized_cases = 0;
    std::uint64_t dismissed = 0;  // failures that were the machine's fault
    Tally passed;
    std::size_t smallest = SIZE_MAX;  // sizes of inputs
    std::size_t largest = 0;
    Seconds slowest{};
    Seconds elapsed{};
    bool opening_finished = false;
    std::optional<Suspicion> failure;
};

// Stops at the first confirmed failure, and announces it at once. Undefined behaviour is announced
// too, but the search goes on: any other failure outranks it.
SearchRecord search(const ErasedGame& game, const Subject& subject, const InputOrder& order,
                    Budget budget, const std::function<void(const Suspicion&)>& announce);

// Adds the oracle's features and coverage on this input.
void measure(const ErasedGame& game, const AnyCase& input, Tally& tally);

}  // namespace lockstep::detail
