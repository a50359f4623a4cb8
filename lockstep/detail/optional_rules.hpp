#pragma once

#include <lockstep/concepts.hpp>
#include <lockstep/picture.hpp>

#include <cstddef>
#include <optional>
#include <string>

// The optional members of a game's rules, each with its default.

namespace lockstep::detail {

template <class R>
concept FramesAreAnswers = std::same_as<FrameOf<R>, typename R::Answer>;

template <class R>
concept HasRunningAnswers = requires(const FrameOf<R>& frame) { R::answer_at(frame); };

template <class R>
std::string answer_text(const typename R::Answer& answer) {
    if constexpr (requires { R::print_answer(answer); }) {
        return R::print_answer(answer);
    } else {
        return std::to_string(answer) + '\n';
    }
}

// Nothing if that is the length of its text.
template <class R>
std::optional<std::size_t> size_of(const typename R::Case& input) {
    if constexpr (requires { R::size(input); }) {
        return static_cast<std::size_t>(R::size(input));
    } else if constexpr (HasMoves<R>) {
        return std::size(R::moves(input));
    } else {
        return std::nullopt;
    }
}

template <class R>
FrameOf<R> start_of(const typename R::Case& input) {
    if constexpr (requires { R::start(input); }) {
        return R::start(input);
    } else {
        return {};
    }
}

template <class R>
bool ends_step(const FrameOf<R>& frame) {
    if constexpr (requires { R::ends_step(frame); }) {
        return R::ends_step(frame);
    } else {
        return true;
    }
}

template <class R>
std::string caption_of(const FrameOf<R>& frame, std::size_t index) {
    if constexpr (requires { R::describe(frame); }) {
        return R::describe(frame);
    } else {
        return "step " + std::to_string(index + 1);
    }
}

template <class R>
Picture picture_of(const FrameOf<R>& before, const FrameOf<R>& after) {
    if constexpr (requires { R::draw(before, after); }) {
        return R::draw(before, after);
    } else if constexpr (FramesAreAnswers<R>) {
        return {{}, answer_text<R>(after)};
    } else {
        return {};
    }
}

}  // namespace lockstep::detail
