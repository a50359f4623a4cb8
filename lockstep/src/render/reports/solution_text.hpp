#pragma once

#include "lockstep/src/solution/solution_check.hpp"

#include <optional>
#include <string>

// What `check` says to a person.

namespace lockstep::detail {

// A failure that has just been found, in a few lines.
std::string announcement(const Subject& subject, const Suspicion& found,
                         const std::optional<Path>& saved);

// The verdict and its reason, on one line.
std::string inquiry_headline(const Subject& subject, const Inquiry& inquiry);

// `lockstep` is the name by which the user runs this tool, for commands to paste.
std::string inquiry_text(const ErasedGame& game, const Subject& subject, const Inquiry& inquiry,
                         const std::string& lockstep, bool colour);

// "flat dominoes split when they fall"
std::string diagnosis_text(const GameInfo& game, const Diagnosis& diagnosis);

}  // namespace lockstep::detail
