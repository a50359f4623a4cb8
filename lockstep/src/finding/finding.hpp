#pragma once

#include <lockstep/detail/erased_game.hpp>

#include "lockstep/src/execute/worker.hpp"

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace lockstep::detail {

enum class Status : std::uint8_t {
    open,
    flaky,      // it failed once, and not when run again
    fixed,      // it used to fail, and no longer does
    unchecked,  // this build cannot replay it
};
inline constexpr std::array<std::string_view, 4> status_names = {"open", "flaky", "fixed",
                                                                 "unchecked"};

struct CaseText {
    std::string text;
    std::size_t size = 0;
};

// A failure in names and text alone, so that it outlives the build that found it.
struct Finding {
    std::string game;
    std::string engine;
    std::string property;
    std::string message;
    std::vector<std::string> also;  // the other properties that the input breaks
    Picture expected;
    Picture actual;
    CaseText original;
    CaseText input;                          // the original, until it has been shrunk
    std::optional<std::uint64_t> shrunk_in;  // runs
    std::string unit;                        // of size, for a list of moves
    Limits limits;
    Status status = Status::open;
    bool confirmed = false;  // it has failed when run again, so a pass means a fix

    bool blames_oracle() const { return engine == "oracle"; }
};

// One failure for each engine. If the oracle fails, nothing can be said of the others.
std::vector<Failure> most_telling(const std::vector<Failure>& failures);

// The other properties that the engine of `chosen` fails.
std::vector<std::string> other_properties(const std::vector<Failure>& failures,
                                          const Failure& chosen);

int exit_code_for(const Finding& finding);

Finding make_finding(const ErasedGame& game, const AnyCase& input, const Failure& failure,
                     const Limits& limits);

// Plays the finding's input again, and draws the failure. False if it does not fail.
bool confirm(const ErasedGame& game, Finding& finding);

// For a finding that has been confirmed.
void shrink_finding(const ErasedGame& game, Finding& finding);

// Sets the status of a finding from an earlier build. `game` may be null. If the finding no longer
// fails, this returns any other way in which its inputs do.
std::vector<Finding> reassess(const ErasedGame* game, Finding& finding);

}  // namespace lockstep::detail
