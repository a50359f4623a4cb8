#pragma once

// A fork has only the thread that made it, and whatever locks the others held. Where that is
// unsafe, a worker starts the program again, and has that process run each case for it.

#include <lockstep/detail/subject.hpp>

#include <string>
#include <vector>

namespace lockstep::detail {

// Whether the code under test would behave in a fork as it does here.
bool can_fork();

// The subject, but each worker has a fresh process run its cases. It lasts as long as the program.
const Subject& running_afresh(const Subject& subject);

// Added to the program's own, so that it goes straight to where the subject is tested.
extern std::vector<std::string> arguments_for_fresh_worker;

// Call it there. In such a process it does not return.
void serve_if_fresh_worker(const Subjects& subjects);

}  // namespace lockstep::detail
