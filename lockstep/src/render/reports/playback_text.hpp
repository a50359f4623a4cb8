#pragma once

#include <lockstep/detail/erased_game.hpp>

#include "lockstep/src/support/ranges.hpp"

#include <string>

// A case's play, for a terminal. Drawing a scene runs the user's code, so these need an executor.

namespace lockstep::detail {

// The answers, and where the engines part.
std::string playback_summary(const Playback& playback);

// The scenes in `range`, and then the summary.
std::string playback_text(const Playback& playback, Range range, bool colour);

// Scenes in reading order, as many side by side as fit in 100 columns.
std::string frames_text(const std::function<Scene(std::size_t)>& scene_at, Range range,
                        bool colour);

// The scenes that show something new.
std::vector<Scene> without_repeats(const Play& play);

}  // namespace lockstep::detail
