#pragma once

#include "lockstep/src/check/programs/program.hpp"
#include "lockstep/src/check/programs/runner.hpp"

#include <stdexcept>
#include <string>
#include <vector>

namespace lockstep::detail {

// A problem's reference, generator, validator or checker. Its faults are never the solution's.
struct Helper {
    std::string role;
    Path file;
    Program program;
    Runner* runner;
    Limits limits;
    std::shared_ptr<const PythonServer> server{};

    RunRequest request(const std::string& input,
                       const std::vector<std::string>& arguments = {}) const;
    RunResult run(const RunRequest& request) const { return runner->run(request); }

    // "the reference brute.py"
    std::string name() const;
    // "reference-failed"
    std::string verdict() const;
    // `what` continues its name. Its errors in that run and the input follow, if there are any.
    Failure failure(const std::string& what, const RunResult& run, const std::string& input) const;
};

// What a validator or a checker said against a text: `says "n is 0"`, or how it ended.
std::string objection_in(const RunResult& run);

// Ends a check without a verdict on the solution.
class HelperFailure : public std::runtime_error {
public:
    explicit HelperFailure(const Failure& failure)
        : std::runtime_error(failure.message), verdict(failure.check) {}

    std::string verdict;
};

// Throws HelperFailure if it is one.
void throw_if_helper_failed(const Failure& failure);

}  // namespace lockstep::detail
