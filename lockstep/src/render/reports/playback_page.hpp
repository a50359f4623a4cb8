#pragma once

#include "lockstep/src/render/reports/playback.hpp"

#include <string>
#include <string_view>

namespace lockstep::detail {

// A page that needs nothing else, and steps through the scenes with the arrow keys.
// `source` names the input.
std::string screening_page(const Screening& screening, SceneRange range, std::string_view source);

}  // namespace lockstep::detail
