#pragma once

#include <lockstep/concepts.hpp>
#include <lockstep/detail/feedback.hpp>
#include <lockstep/detail/optional_rules.hpp>
#include <lockstep/observer.hpp>

#include <cstddef>
#include <functional>
#include <memory>
#include <utility>
#include <vector>

// Brings the three shapes of engine (plain, observed, stepwise) to one form.

namespace lockstep::detail {

template <class R>
struct MoveChoice {
    struct Type {};
};

template <HasMoves R>
struct MoveChoice<R> {
    using Type = typename R::Move;
};

template <class R>
using MoveOf = typename MoveChoice<R>::Type;

// Whatever an engine exposes as it plays: Frames, or only the answer after each move.
template <class R>
struct Recording {
    Trace<FrameOf<R>> frames;
    Trace<typename R::Answer> answers;

    void restart(std::size_t most_frames = SIZE_MAX) {
        frames.restart(most_frames);
        answers.restart(most_frames);
    }
};

// The states of one engine that the explorer has kept, numbered from the start state, 0.
template <class R>
class StateStore {
public:
    StateStore() = default;
    StateStore(const StateStore&) = delete;
    StateStore& operator=(const StateStore&) = delete;
    virtual ~StateStore() = default;

    // Makes the move on a copy of state `from`. The rest speak of that copy, at first the start.
    virtual void apply(std::size_t from, const MoveOf<R>& move, Recording<R>& recording) = 0;
    virtual StateKey key(std::size_t part) const = 0;
    virtual typename R::Answer answer() const = 0;
    virtual void keep() = 0;
};

template <class R>
struct Engine {
    using Case = typename R::Case;
    using Answer = typename R::Answer;

    std::function<Answer(const Case&)> solve;
    std::function<Answer(const Case&, Recording<R>&)> play;  // empty for a plain engine
    std::function<std::unique_ptr<StateStore<R>>()> states;  // empty unless explorable
    bool reports_frames = false;
};

template <class State, class R>
concept AppliesObserved = requires(State& state, const MoveOf<R>& move, Trace<FrameOf<R>>& trace) {
    state.apply(move, trace);
};

template <class R, class State>
void apply_recorded(State& state, const MoveOf<R>& move, Recording<R>& recording) {
    if constexpr (AppliesObserved<State, R>) {
        state.apply(move, recording.frames);
    } else {
        state.apply(move);
        const auto answer = [&]() -> typename R::Answer { return state.answer(); };
        if constexpr (FramesAreAnswers<R>) {
            recording.frames(answer);
        } else {
            recording.answers(answer);
        }
    }
}

template <class R, class State>
typename R::Answer solve_stepwise(State state, const typename R::Case& input) {
    if constexpr (requires { state.solve(input); }) {
        return state.solve(input);
    } else {
        [[maybe_unused]] Unobserved nobody;
        for (const auto& move : R::moves(input)) {
            if constexpr (AppliesObserved<State, R>) {
                state.apply(move, nobody);
            } else {
                state.apply(move);
            }
        }
        return state.answer();
    }
}

template <class R, class State>
class StatesOf final : public StateStore<R> {
public:
    explicit StatesOf(State start) : latest_(std::move(start)) {}

    void apply(std::size_t from, const MoveOf<R>& move, Recording<R>& recording) override {
        latest_ = kept_[from];
        apply_recorded<R>(latest_, move, recording);
    }

    StateKey key([[maybe_unused]] std::size_t part) const override {
        if constexpr (requires { latest_.key(part); }) {
            return StateKey{latest_.key(part)};
        } else {
            return StateKey{latest_.key()};
        }
    }

    typename R::Answer answer() const override { return latest_.answer(); }
    void keep() override { kept_.push_back(latest_); }

private:
    State latest_;
    std::vector<State> kept_;
};

template <class R, class E>
Engine<R> make_engine(const E& given) {
    using Case = typename R::Case;
    using Answer = typename R::Answer;
    Engine<R> engine;
    if constexpr (StepwiseEngine<E, R>) {
        engine.reports_frames = AppliesObserved<E, R> || FramesAreAnswers<R>;
        engine.solve = [given](const Case& input) {
            const UnderTest theirs;
            return solve_stepwise<R>(given, input);
        };
        engine.play = [given](const Case& input, Recording<R>& recording) -> Answer {
            const UnderTest theirs;
            E state = given;
            for (const auto& move : R::moves(input)) apply_recorded<R>(state, move, recording);
            return state.answer();
        };
        if constexpr (Explorable<E, R>) {
            engine.states = [given] { return std::make_unique<StatesOf<R, E>>(given); };
        }
    } else if constexpr (ObservedEngine<E, R>) {
        engine.reports_frames = true;
        engine.solve = [given](const Case& input) -> Answer {
            const UnderTest theirs;
            Unobserved nobody;
            return given(input, nobody);
        };
        engine.play = [given](const Case& input, Recording<R>& recording) -> Answer {
            const UnderTest theirs;
            return given(input, recording.frames);
        };
    } else {
        engine.solve = [given](const Case& input) -> Answer {
            const UnderTest theirs;
            return given(input);
        };
    }
    return engine;
}

}  // namespace lockstep::detail
