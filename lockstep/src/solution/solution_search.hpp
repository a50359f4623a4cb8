#pragma once

#include "lockstep/src/solution/judge.hpp"
#include "lockstep/src/solution/solution_check.hpp"

#include <functional>

namespace lockstep::detail {

struct SearchHooks {
    std::optional<Finding>& unconfirmed;  // holds a failure while it is being run again
    // With a confirmed failure, and what the check does next.
    std::function<void(const Finding&, const char* next)> announce;
};

// Runs the program on `first_inputs`, and then on new ones, until a failure is confirmed. After
// undefined behaviour it goes on, since any other failure outranks that.
void search_solution(const Judge& judge, const CheckOptions& options,
                     std::vector<TestCase> first_inputs, const SearchHooks& hooks,
                     CheckReport& report);

}  // namespace lockstep::detail
