#pragma once

#include "lockstep/src/shrink/shrink_driver.hpp"

// An edit can change how many draws a value takes, and then every later value is read from the
// wrong place. These attempts look at what was drawn, and try again with that put right.

namespace lockstep::detail::choice_edits {

// For an edit at `position` that may leave draws unused, such as a change to an operation with
// fewer arguments.
bool attempt_realigned(Driver& driver, const Values& values, std::size_t position);

// Puts the choices of `inner` in place of those of `outer`. A leaf at a tree's depth limit did not
// draw "leaf or branch?", but higher up it does, and gets the simplest answer.
bool attempt_promoted(Driver& driver, const Span& outer, const Span& inner);

}  // namespace lockstep::detail::choice_edits
