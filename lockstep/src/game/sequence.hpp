#pragma once

#include <lockstep/detail/erased_game.hpp>

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

// Some bugs need what earlier cases left behind: a counter, a leak, a damaged heap. Their input is
// a sequence of cases for one process. The functions here take a Sequence wherever they take a
// case, so that the pipeline need not tell the two apart.

namespace lockstep::detail {

struct SequenceEntry {
    std::string text;
    bool relations = false;  // whether they are checked too, which is more calls of the engine

    bool operator==(const SequenceEntry&) const = default;
};
using Sequence = std::vector<SequenceEntry>;

bool is_sequence(std::string_view text);

AnyCase parse_input(const ErasedGame& game, std::string_view text);
std::string print_input(const ErasedGame& game, const AnyCase& input);
std::size_t size_of_input(const ErasedGame& game, const AnyCase& input);

// A sequence stops at its first failure. With one engine, any death is put down to that engine.
CheckResult check_input(const ErasedGame& game, const AnyCase& input, const CheckPlan& plan,
                        Tally* tally);

// Passes for shrinking a sequence.

// Every case but the last replaced by the shortest, which is enough when only their number matters.
Candidates<AnyCase> uniform_sequence(const AnyCase& input);
Candidates<AnyCase> shorter_sequences(const AnyCase& input);
// All copies of one case replaced by a candidate of the game's shrinker.
Candidates<AnyCase> simpler_entries(const ErasedGame& game, std::size_t shrinker,
                                    const AnyCase& input);

}  // namespace lockstep::detail
