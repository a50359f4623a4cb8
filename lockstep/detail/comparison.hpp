#pragma once

#include <lockstep/detail/engine.hpp>
#include <lockstep/detail/optional_rules.hpp>
#include <lockstep/detail/same_value.hpp>

#include <algorithm>
#include <cstddef>
#include <cstring>
#include <optional>
#include <span>
#include <type_traits>

// Whether two answers agree, and where an engine's recording first departs from the oracle's.

namespace lockstep::detail {

// Rules must give their types an ==, so only a NaN calls for a closer look.
template <class T>
bool same_by_rules(const T& one, const T& other) {
    return one == other || (holds_nan(one) && same_value<false>(one, other));
}

template <class R>
bool same_answer(const typename R::Answer& one, const typename R::Answer& other) {
    // The text of an answer is all of it, so that can tell what a NaN hides from ==.
    return one == other || (holds_nan(one) && holds_nan(other) &&
                            same_but_for_nan_signs(answer_text<R>(one), answer_text<R>(other)) &&
                            (!HasParts<typename R::Answer> || same_by_rules(one, other)));
}

template <class R>
bool same_frame(const FrameOf<R>& one, const FrameOf<R>& other) {
    if constexpr (FramesAreAnswers<R>) {
        return same_answer<R>(one, other);
    } else {
        return same_by_rules(one, other);
    }
}

struct Divergence {
    std::size_t frame;   // the oracle's; one past its last if the engine went on
    std::size_t answer;  // the engine's running answer, if that is all it exposes
};

template <class R>
std::optional<Divergence> first_wrong_answer(std::span<const FrameOf<R>> expected,
                                             std::span<const typename R::Answer> answers) {
    if constexpr (HasRunningAnswers<R>) {
        std::size_t step = 0;
        for (std::size_t i = 0; i < expected.size() && step < answers.size(); ++i) {
            if (!ends_step<R>(expected[i])) continue;
            if (!same_answer<R>(R::answer_at(expected[i]), answers[step])) {
                return Divergence{i, step};
            }
            ++step;
        }
    }
    return std::nullopt;
}

// A quick way to find that Frames are equal. Unequal bytes prove nothing.
template <class Frame>
bool same_bytes(std::span<const Frame> one, std::span<const Frame> other) {
    return std::has_unique_object_representations_v<Frame> && one.size() == other.size() &&
           (one.empty() || std::memcmp(std::as_bytes(one).data(), std::as_bytes(other).data(),
                                       one.size_bytes()) == 0);
}

template <class R>
std::optional<Divergence> first_divergence(const Engine<R>& oracle, const Recording<R>& expected,
                                           const Engine<R>& engine, const Recording<R>& actual) {
    if (!oracle.reports_frames) return std::nullopt;
    const auto ours = expected.frames.frames();
    if (!engine.reports_frames) return first_wrong_answer<R>(ours, actual.answers.frames());
    const auto theirs = actual.frames.frames();
    if (same_bytes(ours, theirs)) return std::nullopt;
    const auto [one, other] =
        std::mismatch(ours.begin(), ours.end(), theirs.begin(), theirs.end(), same_frame<R>);
    if (one == ours.end() && other == theirs.end()) return std::nullopt;
    return Divergence{static_cast<std::size_t>(one - ours.begin()), 0};
}

// Room for an engine that takes a longer way than the oracle, but not for one that loops.
constexpr std::size_t frame_allowance(std::size_t oracle_frames) { return 2 * oracle_frames + 64; }

}  // namespace lockstep::detail
