#pragma once

#include <lockstep/detail/erased_game.hpp>

#include "lockstep/src/support/units.hpp"

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>

namespace lockstep::detail {

struct Budget {
    std::uint64_t most_runs = 250'000;
    Clock::time_point deadline = Clock::time_point::max();
    std::uint64_t runs = 0;

    bool spent() const { return runs >= most_runs || Clock::now() >= deadline; }
};

// The index of a candidate, `from` or later, that fails in the same way as the original.
// It counts its runs in the budget, and gives up when that is spent.
using Search = std::function<std::optional<std::size_t>(const Candidates<AnyCase>& candidates,
                                                        std::size_t from, Budget& budget)>;

// A Search that asks about each candidate in turn.
Search one_by_one(std::function<bool(const AnyCase&)> still_fails);

// Goes through the game's shrinkers until none finds a smaller failing case, or the budget is
// spent.
AnyCase shrink_case(const ErasedGame& game, AnyCase failing, const Search& search, Budget& budget);

}  // namespace lockstep::detail
