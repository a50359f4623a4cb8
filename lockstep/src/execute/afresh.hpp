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

// So that the program goes straight to where the subject is tested.
struct FreshArguments {
    std::vector<std::string> words;
    bool follow_its_own = true;
    std::string subject{};  // what it is called there, if that differs
};
extern FreshArguments arguments_for_fresh_worker;

// If this is such a process, the subject that it is for.
std::optional<std::string> subject_of_fresh_worker();

// Call it there. In such a process it does not return.
void serve_if_fresh_worker(const Subjects& subjects);

}  // namespace lockstep::detail
