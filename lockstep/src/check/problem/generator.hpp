#pragma once

#include "lockstep/src/check/problem/steering.hpp"
#include "lockstep/src/check/programs/helper.hpp"

#include <functional>
#include <optional>
#include <string>

namespace lockstep::detail {

struct Generated {
    RunResult run;
    std::string argument;                // the seed that it was given
    bool is_plain = true;                // or else its draws were steered, or replaced by a tape
    std::optional<std::string> fault{};  // how it ended, unless well
};

// A program that prints an input for a seed. If all its randomness is Python's random module, its
// draws are steered, and go through the tape.
class Generator : public Helper {
public:
    // Runs a Python program a few times, to learn how it draws.
    explicit Generator(Helper helper);

    bool is_steered() const { return sizes_.has_value(); }
    // For a Python program that is not: "it draws nothing from the random module".
    const std::string& why_not_steered() const { return why_not_steered_; }

    Generated generate(std::uint64_t seed, std::uint64_t ordinal) const;

private:
    // Returning nullopt ends the run.
    using Answer = std::function<std::optional<std::int64_t>(const Question&)>;
    struct Probe;

    Generated run_with(std::uint64_t seed, const Answer& answer) const;
    Probe probe(std::uint64_t seed, std::uint64_t draws, std::uint64_t raised = 0) const;
    void study();

    std::optional<Sizes> sizes_;
    std::string why_not_steered_;
};

}  // namespace lockstep::detail
