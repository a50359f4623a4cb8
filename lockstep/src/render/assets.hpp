#pragma once

#include <string_view>

// The files of assets/, which the build compiles in.

namespace lockstep::detail::assets {

extern const std::string_view page_css;
extern const std::string_view summary_css;
extern const std::string_view playback_css;
extern const std::string_view playback_js;

}  // namespace lockstep::detail::assets
