#pragma once

#include <lockstep/observer.hpp>
#include <lockstep/reader.hpp>

#include <array>
#include <concepts>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace lockstep {

// A Case type, with `static Case parse(Reader&)` and `static std::string print(const Case&)`.
template <class R>
concept HasCaseText =
    std::copyable<typename R::Case> && requires(Reader& reader, const typename R::Case& input) {
        { R::parse(reader) } -> std::same_as<typename R::Case>;
        { R::print(input) } -> std::convertible_to<std::string>;
    };

// An Answer type with ==: an integer, or one with `static std::string print_answer(const Answer&)`.
template <class R>
concept HasAnswerText =
    std::regular<typename R::Answer> &&
    (std::integral<typename R::Answer> || requires(const typename R::Answer& answer) {
        { R::print_answer(answer) } -> std::convertible_to<std::string>;
    });

namespace detail {

template <class R>
struct FrameChoice {
    using Type = typename R::Answer;
};

template <class R>
    requires requires { typename R::Frame; }
struct FrameChoice<R> {
    using Type = typename R::Frame;
};

}  // namespace detail

// Rules without a Frame type are observed through their Answer.
template <class R>
using FrameOf = typename detail::FrameChoice<R>::Type;

template <class R>
concept HasComparableFrame = std::regular<FrameOf<R>>;

// A simulation's types and text forms, without its logic. docs/api.md lists the optional members.
template <class R>
concept GameRules = HasCaseText<R> && HasAnswerText<R> && HasComparableFrame<R>;

// Rules whose Case is a list of moves.
template <class R>
concept HasMoves = requires(const typename R::Case& input, std::vector<typename R::Move> moves) {
    { R::moves(input) } -> std::convertible_to<std::span<const typename R::Move>>;
    { R::case_of(moves) } -> std::same_as<typename R::Case>;
};

// A function, or anything else that can be called as `Answer(const Case&)`.
template <class E, class R>
concept PlainEngine = requires(const E& solve, const typename R::Case& input) {
    { solve(input) } -> std::convertible_to<typename R::Answer>;
};

// The same, as `Answer(const Case&, auto& observe)`.
template <class E, class R>
concept ObservedEngine = requires(const E& play, const typename R::Case& input,
                                  Trace<FrameOf<R>>& trace, Unobserved& nobody) {
    { play(input, trace) } -> std::convertible_to<typename R::Answer>;
    { play(input, nobody) } -> std::convertible_to<typename R::Answer>;
};

// A starting state with `apply(move)` or `apply(move, auto& observe)`, and `answer()`.
template <class E, class R>
concept StepwiseEngine =
    HasMoves<R> && std::copyable<E> &&
    requires(const E& state) {
        { state.answer() } -> std::convertible_to<typename R::Answer>;
    } &&
    (requires(E& state, const typename R::Move& move) { state.apply(move); } ||
     requires(E& state, const typename R::Move& move, Trace<FrameOf<R>>& trace) {
         state.apply(move, trace);
     });

namespace detail {
// Not a concept, whose every part clang would explain.
template <class E>
inline constexpr bool copyable_state = std::copyable<E>;
}  // namespace detail

// StepwiseEngine has `copyable` too, but a compiler's message goes no deeper than this line.
template <class E, class R>
concept EngineFor = PlainEngine<E, R> || ObservedEngine<E, R> ||
                    (detail::copyable_state<E> && StepwiseEngine<E, R>);

// All that an engine remembers, other than counters. If it leaves anything out, a proof is unsound.
using StateKey = std::array<std::uint64_t, 2>;

// A stepwise engine that `prove` can explore. It has `key()`, or `key(part)` when its state falls
// into independent parts, and either gives a StateKey or an unsigned integer.
template <class E, class R>
concept Explorable = StepwiseEngine<E, R> && (requires(const E& state) { StateKey{state.key()}; } ||
                                              requires(const E& state, std::size_t part) {
                                                  StateKey{state.key(part)};
                                              });

// Why a check failed. Empty when it holds.
using Reason = std::optional<std::string>;

// Two successive Frames. Before the first comes `R::start(input)`, or a default Frame.
template <class R>
struct Step {
    const typename R::Case& input;
    const FrameOf<R>& before;
    const FrameOf<R>& after;
};

// One engine's play of one Case. `frames` is empty for an engine that reports none.
template <class R>
struct Run {
    const typename R::Case& input;
    std::span<const FrameOf<R>> frames;
    const typename R::Answer& answer;
};

}  // namespace lockstep
