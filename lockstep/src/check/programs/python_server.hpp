#pragma once

#include "lockstep/src/check/programs/program.hpp"
#include "lockstep/src/check/programs/runner.hpp"

#include <memory>
#include <utility>

namespace lockstep::detail {

// Starting Python takes far longer than a small input does, so a helper's runs are forks of one
// that has started. A solution never is: it gets the fresh process that a judge would give it.
class PythonServer {
public:
    PythonServer(const Program& program, Runner& runner);

    // Like launch(), for the program's own invocation with more arguments, or with a prelude. Gives
    // what Child::adopt() takes. A worker may call it too.
    std::pair<pid_t, Descriptor> fork(const Invocation& invocation, const Path& folder,
                                      Streams streams, Seconds lifetime) const;

private:
    Invocation plain_;
    std::unique_ptr<ProgramRun> run_;
};

// For an invocation of a Program that is_python: a variable that has it run this code first.
std::string prelude_variable(std::string_view code);

}  // namespace lockstep::detail
