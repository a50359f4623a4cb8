#pragma once

#include "lockstep/src/render/reports/playback_text.hpp"

#include <string>
#include <string_view>

namespace lockstep::detail {

// A page that needs nothing else, and steps through the scenes with the arrow keys.
std::string playback_page(const Playback& playback, Range range, std::string_view title,
                          std::string_view input);

}  // namespace lockstep::detail
