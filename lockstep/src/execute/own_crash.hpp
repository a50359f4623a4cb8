#pragma once

namespace lockstep::detail {

// For a command that runs the oracle and the generators in its own process. From now on a crash
// there is reported as theirs, with exit 3. Children are left as they were.
void report_own_crashes();

}  // namespace lockstep::detail
