#pragma once

#include <lockstep/detail/framework.hpp>

#include "lockstep/src/property/property.hpp"

namespace lockstep::detail {

TestOutcome outcome_of(const TestReport& report);

// Does what the environment asks for: a test, a campaign, a proof or a replay.
TestOutcome run_property(Property& property, const TestInHand& test, std::uint64_t repeat);

// Nothing unless it asks for one of the last three. Throws what a campaign does.
std::optional<TestOutcome> run_as_asked(Property& property, const TestInHand& test);

}  // namespace lockstep::detail
