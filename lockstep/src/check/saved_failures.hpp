#pragma once

#include "lockstep/src/execute/executor.hpp"
#include "lockstep/src/support/files.hpp"

#include <optional>
#include <vector>

namespace lockstep::detail {

// The inputs that have broken a program before: DIR/GAME/NAME.in, with the answer in NAME.out.
class SavedFailures {
public:
    SavedFailures(const Executor& executor, const Path& root);

    // The newest first. Files that do not parse are noted and skipped.
    std::vector<Input> load() const;

    // Replaces what this object saved before, so that one check leaves one failure. Returns the
    // .in file. If the disk refuses, the finding must still be shown, so this only notes why.
    std::optional<Path> save(const Finding& finding);

private:
    const Executor& executor_;
    Path folder_;
    std::optional<Path> provisional_;
};

}  // namespace lockstep::detail
