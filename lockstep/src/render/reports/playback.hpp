#pragma once

#include <lockstep/detail/simulation.hpp>

#include "lockstep/src/support/ranges.hpp"

#include <string>

// A case's play. Drawing a scene runs the user's code, so these need an executor.

namespace lockstep::detail {

// The answers, and where the engines part.
std::string playback_summary(const Playback& playback);

// The scenes in `range`, and then the summary.
std::string playback_text(const Playback& playback, Range range, bool colour);

// A page that needs nothing else, and steps through the scenes with the arrow keys.
std::string playback_page(const Playback& playback, Range range, std::string_view title,
                          std::string_view input);

// Scenes in reading order, as many side by side as fit in 100 columns.
std::string frames_text(const std::function<Scene(std::size_t)>& scene_at, Range range,
                        bool colour);

// The scenes that show something new.
std::vector<Scene> without_repeats(const Play& play);

}  // namespace lockstep::detail
