#pragma once

#include <span>
#include <string_view>

namespace lockstep {

struct Regression {
    std::string_view game;
    std::string_view text;
};

// The inputs under fuzz/regressions, compiled in so that an installed command has them too.
std::span<const Regression> regressions();

}  // namespace lockstep
