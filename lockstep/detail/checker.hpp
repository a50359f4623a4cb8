#pragma once

#include <lockstep/detail/comparison.hpp>
#include <lockstep/detail/definition.hpp>
#include <lockstep/detail/feedback.hpp>
#include <lockstep/detail/verdict.hpp>

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <utility>

namespace lockstep::detail {

// Kept from case to case, so that checking does not allocate.
template <class R>
struct CheckBuffers {
    Recording<R> oracle;
    Recording<R> engine;
    Recording<R> transformed;
};

// Checks one case: the oracle against the invariants, then each engine against the oracle.
template <class R>
class Checker {
    using Case = typename R::Case;
    using Answer = typename R::Answer;
    using Frame = FrameOf<R>;

public:
    Checker(const Definition<R>& game, const Case& input, const CheckPlan& plan,
            CheckBuffers<R>& buffers)
        : game_(game), input_(input), plan_(plan), buffers_(buffers) {}

    Result run(Tally* tally) && {
        const auto expected = play(oracle_id, input_, buffers_.oracle);
        if (!expected) return std::move(result_);
        result_.answer = answer_text<R>(*expected);
        const Run<R> reference{input_, buffers_.oracle.frames.frames(), *expected};
        if (tally != nullptr) measure(reference, *tally);
        for (std::size_t i = 0; i < game_.targets.size(); ++i) {
            enter(Role::counter);
            report_score(game_.info.targets[i].c_str(), 0, game_.targets[i](reference));
        }
        check_invariants(oracle_id, reference);
        check_relations(oracle_id, reference);
        for (const EngineId engine : plan_.engines) check_engine(engine, reference);
        if (!result_.failed()) result_.verdict = Passed();
        return std::move(result_);
    }

private:
    template <class Play>
    std::optional<Answer> guarded(EngineId engine, const Play& play_it) {
        std::optional<Answer> answer;
        enter({engine});
        try {
            answer = play_it();
            audit();
        } catch (...) {
            answer.reset();
            result_.fail(failure_from_exception());
        }
        enter(Role::rules);
        return answer;
    }

    std::optional<Answer> play(EngineId id, const Case& input, Recording<R>& recording) {
        const Engine<R>& engine = game_.engines[id];
        const auto record = [&](std::size_t most_frames) {
            recording.restart(most_frames);
            return guarded(id, [&] {
                return engine.play ? engine.play(input, recording) : engine.solve(input);
            });
        };
        const std::size_t allowance = id == oracle_id || !game_.engines[oracle_id].reports_frames
                                          ? SIZE_MAX
                                          : frame_allowance(buffers_.oracle.frames.frames().size());
        auto answer = record(allowance);
        // The engine does end after all, so its whole trace can be had.
        if (answer && recording.frames.frames().size() == allowance) answer = record(SIZE_MAX);
        if constexpr (FramesAreAnswers<R>) {
            // So that invariants see a plain oracle's answer.
            if (answer && !game_.engines[oracle_id].play && !engine.play) {
                recording.frames([&] { return *answer; });
            }
        }
        return answer;
    }

    void check_engine(EngineId id, const Run<R>& reference) {
        const Engine<R>& engine = game_.engines[id];
        const auto answer = play(id, input_, buffers_.engine);
        if (!answer) return;
        const Run<R> run{input_, buffers_.engine.frames.frames(), *answer};
        const auto divergence =
            first_divergence(game_.engines[oracle_id], buffers_.oracle, engine, buffers_.engine);
        if (divergence && wants(checks::agreement)) report_divergence(id, *divergence);

        const bool right = same_answer<R>(*answer, reference.answer);
        if (!right) {
            report_answer(id, reference.answer, *answer, "");
        } else if (engine.play && (wants(checks::answer) || is_fatal(plan_.only))) {
            const auto unobserved = guarded(id, [&] { return engine.solve(input_); });
            if (!unobserved) return;
            if (!same_answer<R>(*unobserved, reference.answer)) {
                report_answer(id, reference.answer, *unobserved, " when it is not observed");
            }
        }
        // Frames equal to the oracle's have been checked already.
        if (divergence || !right || !game_.engines[oracle_id].play) check_invariants(id, run);
        check_relations(id, run);
    }

    void check_invariants(EngineId id, const Run<R>& run) {
        for (std::size_t i = 0; i < game_.invariants.size(); ++i) {
            const std::string& name = game_.info.invariants[i];
            if (!wants(name)) continue;
            enter(Role::invariant, i);
            const auto broken = game_.invariants[i](input_, start_, run.frames);
            enter(Role::rules);
            if (!broken) continue;
            enter(Role::drawing);
            std::string message = "breaks " + name + " in ";
            message += game_.caption(run.frames[broken->frame], broken->frame);
            message += ": " + broken->reason;
            result_.fail({{id},
                          name,
                          std::move(message),
                          id == oracle_id ? Picture{}
                                          : picture(buffers_.oracle.frames.frames(), broken->frame),
                          picture(run.frames, broken->frame)});
        }
    }

    void check_relations(EngineId id, const Run<R>& run) {
        for (std::size_t i = 0; plan_.thorough && i < game_.relations.size(); ++i) {
            const std::string& name = game_.info.relations[i];
            if (!wants(name) && !is_fatal(plan_.only)) continue;
            enter(Role::relation, i);
            const Case other = game_.relations[i].transform(input_);
            const auto answer = play(id, other, buffers_.transformed);
            if (!answer) return;
            const Run<R> transformed{other, buffers_.transformed.frames.frames(), *answer};
            enter(Role::relation, i);
            const Reason reason = game_.relations[i].compare(run, transformed);
            if (reason && wants(name)) {
                result_.fail({{id}, name, "breaks " + name + ": " + *reason});
            }
        }
    }

    void report_divergence(EngineId id, Divergence at) {
        enter(Role::drawing);
        const auto ours = buffers_.oracle.frames.frames();
        const auto theirs = buffers_.engine.frames.frames();
        const Frame& frame = at.frame < ours.size() ? ours[at.frame] : theirs[at.frame];
        Failure failure{{id},
                        checks::agreement,
                        "differs from oracle in " + game_.caption(frame, at.frame),
                        picture(ours, at.frame),
                        picture(theirs, at.frame)};
        if (plan_.illustrate && !game_.engines[id].reports_frames) {
            if constexpr (HasRunningAnswers<R>) {
                failure.expected.note = answer_text<R>(R::answer_at(frame));
            }
            failure.actual = {{}, answer_text<R>(buffers_.engine.answers.frames()[at.answer])};
        } else if (at.frame < std::min(ours.size(), theirs.size())) {
            const std::string own = game_.caption(theirs[at.frame], at.frame);
            if (own != game_.caption(frame, at.frame)) failure.message += "; it is in " + own;
        }
        result_.fail(std::move(failure));
        enter(Role::rules);
    }

    void report_answer(EngineId id, const Answer& expected, const Answer& actual,
                       const char* when) {
        if (!wants(checks::answer)) return;
        result_.fail({{id},
                      checks::answer,
                      std::string("gives another answer than oracle") + when,
                      Picture{{}, answer_text<R>(expected)},
                      Picture{{}, answer_text<R>(actual)}});
    }

    Picture picture(std::span<const Frame> frames, std::size_t index) const {
        if (!plan_.illustrate) return {};
        if (index >= frames.size()) return {{}, "has finished"};
        return picture_of<R>(index == 0 ? start_ : frames[index - 1], frames[index]);
    }

    void measure(const Run<R>& run, Tally& tally) const {
        for (const Frame& frame : run.frames) tally.steps += ends_step<R>(frame) ? 1U : 0U;
        enter(Role::counter);
        tally.features.resize(game_.info.features.size());
        std::span<std::uint64_t> counts = tally.features;
        for (const auto& counter : game_.feature_counters) {
            counter.count(run, counts.first(counter.features));
            counts = counts.subspan(counter.features);
        }
        if (game_.cover) {
            tally.coverage.resize((game_.coverage_points() + 63) / 64);
            game_.cover(run, Coverage(tally.coverage));
        }
    }

    bool wants(std::string_view name) const { return plan_.only.empty() || plan_.only == name; }

    const Definition<R>& game_;
    const Case& input_;
    const CheckPlan& plan_;
    CheckBuffers<R>& buffers_;
    Frame start_ = start_of<R>(input_);
    Result result_;
};

}  // namespace lockstep::detail
