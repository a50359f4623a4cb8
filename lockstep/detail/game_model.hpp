#pragma once

#include <lockstep/detail/checker.hpp>
#include <lockstep/detail/definition.hpp>
#include <lockstep/detail/explorer.hpp>
#include <lockstep/detail/simulation.hpp>

#include <algorithm>
#include <memory>
#include <stdexcept>
#include <utility>

namespace lockstep::detail {

// Puts a Definition behind the erased interface.
template <class R>
class GameModel final : public Simulation {
    using Value = typename R::Case;

public:
    explicit GameModel(Definition<R> game) : game_(std::move(game)) { complete(game_.info); }

    const SimulationInfo& info() const override { return game_.info; }

    void prepare() const override {
        for (const auto& preparation : game_.preparations) preparation();
    }

    Case parse(Reader& reader) const override {
        enter(Role::parser);
        Value input = R::parse(reader);
        reader.expect_end();
        return Built{std::move(input)};
    }

    Case build(const Case& drawn) const override {
        enter(Role::decoder);
        const auto* const bytes = drawn.as<Bytes>();
        if (bytes != nullptr && game_.decoder) return Built{game_.decoder(*bytes)};
        const CaseScope scope(drawn);
        Random& random = CaseScope::random();
        const Seeded origin =
            bytes == nullptr ? CaseScope::origin()
                             : Seeded{random.below(game_.generators.size()), random.below(256)};
        enter(Role::generator, origin.generator);
        return Built{game_.generators[origin.generator](random, origin.ordinal)};
    }

    Input describe(const Case& input) const override {
        const std::string text = print(input);
        return {Text{text}, text, size_of<R>(typed(input)).value_or(text.size())};
    }

    bool same(const Case& one, const Case& other) const override {
        // A vector claims == whatever its elements are, so ask the moves.
        if constexpr (std::equality_comparable<Value> &&
                      (!HasMoves<R> || std::equality_comparable<MoveOf<R>>)) {
            enter(Role::rules);
            if (typed(one) == typed(other)) return true;
            if (!holds_nan(typed(one))) return false;
        }
        return print(one) == print(other);
    }

    Case family_member(std::size_t family, std::uint64_t index) const override {
        enter(Role::family);
        return Built{game_.families[family](index)};
    }

    Candidates<Case> simpler(std::size_t shrinker, const Case& input) const override {
        enter(Role::shrinker, shrinker);
        // A shrinker's candidates may refer to the case that it was given.
        const auto kept = std::make_shared<const Value>(typed(input));
        Candidates<Value> offered = game_.shrinkers[shrinker](*kept);
        return {
            offered.count,
            [=, at = std::move(offered.at), owner = kept](std::size_t i) -> std::optional<Case> {
                enter(Role::shrinker, shrinker);
                std::optional<Value> smaller = at(i);
                if (!smaller) return std::nullopt;
                return Built{std::move(*smaller)};
            }};
    }

    std::optional<Case> prefix([[maybe_unused]] const Case& input,
                               [[maybe_unused]] std::size_t moves) const override {
        if constexpr (HasMoves<R>) {
            const std::span<const typename R::Move> all = R::moves(typed(input));
            if (moves <= all.size()) {
                const auto kept = all.first(moves);
                return Built{R::case_of({kept.begin(), kept.end()})};
            }
        }
        return std::nullopt;
    }

    std::string solve(EngineId engine, const Case& input) const override {
        enter({engine});
        return answer_text<R>(game_.engines[engine].solve(typed(input)));
    }

    Playback play_back(EngineId engine, const Case& input, std::size_t most_frames) const override {
        const auto ours = std::make_shared<Recording<R>>();
        Playback playback{record(oracle_id, input, most_frames, ours)};
        if (playback.oracle.length == 0) {
            playback.oracle.length = 1;
            playback.oracle.scene = [](std::size_t) {
                return Scene{"nothing to draw: the oracle reports no frames", {}};
            };
        }
        if (engine == oracle_id) return playback;
        const auto theirs = std::make_shared<Recording<R>>();
        playback.other = record(engine, input, most_frames, theirs);
        const auto divergence =
            first_divergence(game_.engines[oracle_id], *ours, game_.engines[engine], *theirs);
        if (divergence) playback.first_difference = divergence->frame + 1;
        if (!game_.engines[oracle_id].reports_frames || playback.other->length == 0)
            return playback;
        playback.differs_at = [ours, theirs](std::size_t scene) {
            const auto one = ours->frames.frames();
            const auto other = theirs->frames.frames();
            return scene > std::min(one.size(), other.size()) ||
                   (scene > 0 && !same_frame<R>(one[scene - 1], other[scene - 1]));
        };
        return playback;
    }

    Result run(const Case& input, const CheckPlan& plan, Tally* tally) const override {
        enter(Role::rules);
        Result result = Checker<R>(game_, typed(input), plan, buffers_).run(tally);
        if (tally != nullptr && plan.number) {
            tally->digest += hash_text(hash_text(*plan.number, print(input)), result.answer);
        }
        return result;
    }

    std::vector<int> traits(const Case& input) const override {
        const Engine<R>& oracle = game_.engines[oracle_id];
        Recording<R>& recording = buffers_.oracle;
        recording.restart();
        enter({oracle_id});
        const auto answer =
            oracle.play ? oracle.play(typed(input), recording) : oracle.solve(typed(input));
        enter(Role::counter);
        return game_.traits({typed(input), recording.frames.frames(), answer});
    }

    std::size_t coverage_points() const override {
        enter(Role::counter);
        return game_.coverage_points ? game_.coverage_points() : 0;
    }

    Exploration explore([[maybe_unused]] EngineId engine, [[maybe_unused]] std::size_t part,
                        [[maybe_unused]] std::optional<std::uint64_t> stop_at) const override {
        if constexpr (HasMoves<R>) {
            return Explorer<R>(game_, engine, part).run(stop_at);
        } else {
            throw std::logic_error(game_.info.name + " has no moves to explore");
        }
    }

    Workload workload(std::size_t index) const override {
        const auto source = index < game_.workloads.size() ? game_.workloads[index]
                                                           : typename Definition<R>::WorkloadSource{
                                                                 [this] { return sample(); }, {}};
        const auto cases = std::make_shared<const std::vector<Value>>(source.cases());
        Workload loaded;
        for (const Value& input : *cases) loaded.items += source.items ? source.items(input) : 1;
        loaded.play = [this, cases](EngineId engine) {
            // The call through std::function keeps the optimiser from dropping the unused answer.
            for (const Value& input : *cases) game_.engines[engine].solve(input);
        };
        loaded.correct = [this, cases](EngineId engine) {
            return std::ranges::all_of(*cases, [&](const Value& input) {
                return same_answer<R>(game_.engines[engine].solve(input),
                                      game_.engines[oracle_id].solve(input));
            });
        };
        return loaded;
    }

private:
    static const Value& typed(const Case& input) {
        return std::any_cast<const Value&>(std::get<Built>(input).value);
    }

    static std::string print(const Case& input) {
        enter(Role::printer);
        return R::print(typed(input));
    }

    // Enough cases that the branch predictor cannot learn them.
    std::vector<Value> sample() const {
        std::vector<Value> cases;
        const std::size_t count = game_.generators.size();
        for (std::uint64_t number = 0; number < 256; ++number) {
            try {
                cases.push_back(typed(build(Seeded{number % count, number / count, mix(number)})));
            } catch (const Rejection&) {
                continue;
            }
        }
        return cases;
    }

    Play record(EngineId id, const Case& input, std::size_t most_frames,
                const std::shared_ptr<Recording<R>>& recording) const {
        Play play{game_.info.engines[id].name, solve(id, input)};
        recording->restart(most_frames);
        enter({id});
        if (game_.engines[id].play) game_.engines[id].play(typed(input), *recording);
        enter({.role = Role::rules});
        if (game_.engines[id].reports_frames) play.length = recording->frames.frames().size() + 1;
        play.scene = [this, recording,
                      start = start_of<R>(typed(input))](std::size_t scene) -> Scene {
            enter(Role::drawing);
            const auto frames = recording->frames.frames();
            if (scene == 0) return {"the start", picture_of<R>(start, start)};
            if (scene > frames.size()) return {"has finished", {}};
            return {game_.caption(frames[scene - 1], scene - 1),
                    picture_of<R>(scene == 1 ? start : frames[scene - 2], frames[scene - 1])};
        };
        return play;
    }

    Definition<R> game_;
    mutable CheckBuffers<R> buffers_;
};

}  // namespace lockstep::detail
