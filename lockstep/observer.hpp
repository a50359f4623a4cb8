#pragma once

#include <lockstep/detail/feedback.hpp>

#include <cstddef>
#include <limits>
#include <new>
#include <span>
#include <type_traits>
#include <vector>

// An engine reports a Frame with `observe([&] { return frame; })`, and is compiled once for each of
// these two observers. So the code that is timed is the code that is checked.

namespace lockstep {

// Never builds the Frame, so observing costs nothing.
struct Unobserved {
    template <class MakeFrame>
    void operator()(const MakeFrame& /*make_frame*/) const {}
};

// Records Frames.
template <class Frame>
class Trace {
public:
    template <class MakeFrame>
    void operator()(const MakeFrame& make_frame) {
        const detail::NotUnderTest ours;
        if (frames_.size() >= most_frames_) return;
        if constexpr (sizeof(Frame) <= 64 && std::is_trivially_copyable_v<Frame>) {
            // Made in its place. A copy would load as a whole the members that were just stored one
            // by one, which stalls the CPU.
            void* const place = &frames_.emplace_back();
            try {
                ::new (place) Frame(make_frame());
            } catch (...) {
                frames_.pop_back();
                throw;
            }
        } else {
            frames_.push_back(make_frame());
        }
    }

    // The limit keeps an engine that loops from filling the memory with Frames.
    void restart(std::size_t most_frames = std::numeric_limits<std::size_t>::max()) {
        frames_.clear();
        most_frames_ = most_frames;
    }

    std::span<const Frame> frames() const { return frames_; }

private:
    std::vector<Frame> frames_;
    std::size_t most_frames_ = std::numeric_limits<std::size_t>::max();
};

}  // namespace lockstep
