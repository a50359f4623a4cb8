#pragma once

#include "lockstep/src/execute/executor.hpp"
#include "lockstep/src/support/files.hpp"

#include <map>
#include <optional>
#include <vector>

namespace lockstep::detail {

// The inputs that have broken a program before: DIR/GAME/NAME.in, with the answer in NAME.out.
class SavedFailures {
public:
    // `judge` identifies the program that says what is right, if a game does not. The folders of
    // one judge are of one problem, however its generator has been edited.
    SavedFailures(const Executor& executor, const Path& root, std::string judge);

    // The newest first. Files that do not parse are noted and skipped.
    std::vector<Input> load();

    // The file that has this text, if another generator or validator was in use when it was saved.
    std::optional<Path> inherited_as(const std::string& text) const;

    // Replaces what this object saved before, so that one check leaves one failure. Returns the
    // .in file. If the disk refuses, the finding must still be shown, so this only notes why.
    std::optional<Path> save(const Finding& finding);

private:
    const Executor& executor_;
    Path folder_;
    std::string judge_;
    std::optional<Path> provisional_;
    std::map<std::string, Path> inherited_;
};

}  // namespace lockstep::detail
