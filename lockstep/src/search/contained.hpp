#pragma once

#include <lockstep/detail/erased_game.hpp>

#include "lockstep/src/execute/worker.hpp"
#include "lockstep/src/search/schedule.hpp"

#include <cstdint>
#include <optional>
#include <string>

// Work on single cases, each time in a fresh worker, so that a crash or a hang is just a failure.

namespace lockstep::detail {

struct Examination {
    CheckResult result;
    Tally tally;  // of this one case, without a digest; filled in when `measure` is set

    std::vector<Failure> failures() && { return std::move(result.failures); }
};

// Every check, of one engine or of the oracle alone.
CheckPlan plan_for(EngineId engine);

// Throws std::runtime_error if the death was not an engine's, but a generator's or a check's.
void require_engine_death(const ErasedGame& game, const Death& death,
                          std::optional<std::uint64_t> case_number = std::nullopt);

// An engine that kills its worker is left out, and the others are checked again.
Examination examine(const ErasedGame& game, const AnyCase& input, CheckPlan plan,
                    const Limits& limits, bool measure = false);

AnyCase generate_contained(const ErasedGame& game, const Schedule& schedule, std::uint64_t number);

struct Shrunk {
    AnyCase input;
    Failure failure;  // illustrated, on that input
    std::uint64_t runs = 0;
};

// Keeps to the failure's engine and property.
Shrunk shrink_failure(const ErasedGame& game, const AnyCase& input, const Failure& failure,
                      const Limits& limits);

// The failure with the same engine and property, if the case has one.
std::optional<Failure> reproduce(const ErasedGame& game, const AnyCase& input,
                                 const Failure& failure, const Limits& limits);

}  // namespace lockstep::detail
