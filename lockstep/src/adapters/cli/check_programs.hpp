#pragma once

#include "lockstep/src/adapters/options/command.hpp"
#include "lockstep/src/check/programs/helper.hpp"

namespace lockstep::detail {

// All that `check` was given to run.
struct Programs {
    Program solution;
    std::optional<Helper> reference;
    std::optional<Helper> generator;
    std::optional<Helper> validator;
    std::optional<Helper> checker;
};

// what() names the file.
class BuildFailure : public std::runtime_error {
public:
    BuildFailure(const std::string& name, std::string its_verdict, std::string compiler_said)
        : std::runtime_error(name),
          verdict(std::move(its_verdict)),
          said(std::move(compiler_said)) {}

    std::string verdict;
    std::string said;
};

// Compiles them all at once. Throws BuildFailure or InputError.
Programs build_programs(const Arguments& arguments, Runner& runner);

}  // namespace lockstep::detail
