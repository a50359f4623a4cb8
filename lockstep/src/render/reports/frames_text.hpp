#pragma once

#include <lockstep/detail/erased_game.hpp>

#include <span>
#include <string>
#include <vector>

namespace lockstep::detail {

// Scenes as terminal text, in reading order, as many side by side as fit in 100 columns.
std::string storyboard(std::span<const Scene> scenes, bool colour);

// Leaves out each scene that shows nothing new.
std::vector<Scene> without_repeats(std::span<const Scene> scenes);

}  // namespace lockstep::detail
