#pragma once

#include <lockstep/concepts.hpp>
#include <lockstep/detail/engine.hpp>

#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>

namespace lockstep {

// A part of a game's state that never interacts with the rest, so that `prove` can explore it
// alone. The two functions only shape the counts that are reported.
template <class R>
struct Part {
    std::string name;
    std::function<std::uint64_t(const FrameOf<R>&)> state_of{};        // as a user tells them apart
    std::function<std::size_t(const detail::MoveOf<R>&)> move_kind{};  // as this part sees it
};

}  // namespace lockstep
