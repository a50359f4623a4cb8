#pragma once

#include <lockstep/detail/erased_game.hpp>

#include "lockstep/src/search/schedule.hpp"
#include "lockstep/src/support/units.hpp"

#include <cstdint>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

namespace lockstep::detail {

// Shard I of N has the cases numbered I, I + N, I + 2N, ... and knows them by index: 0, 1, 2, ...
struct Shard {
    std::uint64_t index = 0;
    std::uint64_t count = 1;

    std::uint64_t number_at(std::uint64_t case_index) const { return case_index * count + index; }
    std::uint64_t share_of(std::uint64_t cases) const {
        return cases > index ? (cases - index - 1) / count + 1 : 0;
    }
    bool operator==(const Shard&) const = default;
};

// A run of generated cases for one worker. It ends early at a failure, or when its time is up.
struct Batch {
    Shard shard;
    std::uint64_t begin = 0;
    std::uint64_t end = 0;
    Seconds time{0};
};

struct BatchResult {
    Tally tally;                    // of the first `tally.cases` cases
    std::vector<Failure> failures;  // of the last of them
};

inline auto fields(BatchResult& it) { return std::tie(it.tally, it.failures); }

// The beacon's item is the index of the case in hand.
BatchResult run_batch(const ErasedGame& game, const Schedule& schedule,
                      const std::vector<EngineId>& engines, const Batch& batch, Beacon& beacon);

// One case's term of a digest.
std::uint64_t case_hash(std::uint64_t number, std::string_view input, std::string_view answer);

}  // namespace lockstep::detail
