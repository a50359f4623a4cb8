#pragma once

#include <lockstep/detail/checker.hpp>
#include <lockstep/detail/definition.hpp>
#include <lockstep/detail/erased_game.hpp>
#include <lockstep/detail/explorer.hpp>

#include <algorithm>
#include <memory>
#include <stdexcept>
#include <utility>

namespace lockstep::detail {

// Puts a Definition behind the erased interface.
template <class R>
class GameModel final : public ErasedGame {
    using Case = typename R::Case;

public:
    explicit GameModel(Definition<R> game) : game_(std::move(game)) {}

    const GameInfo& info() const override { return game_.info; }

    AnyCase parse(Reader& reader) const override {
        Case input = R::parse(reader);
        reader.expect_end();
        return input;
    }

    std::string print(const AnyCase& input) const override { return R::print(typed(input)); }
    std::size_t size(const AnyCase& input) const override { return size_of<R>(typed(input)); }

    bool same(const AnyCase& one, const AnyCase& other) const override {
        // A vector claims == whatever its elements are, so ask the moves.
        if constexpr (std::equality_comparable<Case> &&
                      (!HasMoves<R> || std::equality_comparable<MoveOf<R>>)) {
            return typed(one) == typed(other);
        } else {
            return print(one) == print(other);
        }
    }

    void prepare() const override {
        for (const auto& preparation : game_.preparations) preparation();
    }

    AnyCase generate(std::size_t generator, Random& random, std::uint64_t ordinal) const override {
        return game_.generators[generator](random, ordinal);
    }

    AnyCase decode(std::span<const std::uint8_t> bytes) const override {
        if (game_.decoder) return game_.decoder(bytes);
        Random random(bytes);
        const std::size_t generator = random.below(game_.generators.size());
        return generate(generator, random, random.below(256));
    }

    AnyCase family_member(std::size_t family, std::uint64_t index) const override {
        return game_.families[family](index);
    }

    Candidates<AnyCase> candidates(std::size_t shrinker, const AnyCase& input) const override {
        return game_.shrinkers[shrinker](typed(input)).map([](Case smaller) {
            return AnyCase(std::move(smaller));
        });
    }

    std::optional<AnyCase> prefix([[maybe_unused]] const AnyCase& input,
                                  [[maybe_unused]] std::size_t moves) const override {
        if constexpr (HasMoves<R>) {
            const std::span<const typename R::Move> all = R::moves(typed(input));
            if (moves <= all.size()) {
                const auto kept = all.first(moves);
                return AnyCase(R::case_of({kept.begin(), kept.end()}));
            }
        }
        return std::nullopt;
    }

    std::string solve(EngineId engine, const AnyCase& input) const override {
        return answer_text<R>(game_.engines[engine].solve(typed(input)));
    }

    std::vector<Scene> film(EngineId id, const AnyCase& input,
                            std::size_t most_frames) const override {
        Recording<R> recording;
        recording.restart(most_frames);
        if (game_.engines[id].play) game_.engines[id].play(typed(input), recording);
        auto before = start_of<R>(typed(input));
        std::vector<Scene> scenes{{"the start", picture_of<R>(before, before)}};
        for (const auto& frame : recording.frames.frames()) {
            scenes.push_back(
                {caption_of<R>(frame, scenes.size() - 1), picture_of<R>(before, frame)});
            before = frame;
        }
        return scenes;
    }

    CheckResult check(const AnyCase& input, const CheckPlan& plan, Beacon& beacon,
                      Tally* tally) const override {
        return Checker<R>(game_, typed(input), plan, beacon, buffers_).run(tally);
    }

    std::size_t coverage_points() const override {
        return game_.coverage_points ? game_.coverage_points() : 0;
    }

    Exploration explore([[maybe_unused]] EngineId engine, [[maybe_unused]] std::size_t part,
                        [[maybe_unused]] Beacon& beacon,
                        [[maybe_unused]] std::optional<std::uint64_t> stop_at) const override {
        if constexpr (HasMoves<R>) {
            return Explorer<R>(game_, engine, part, beacon).run(stop_at);
        } else {
            throw std::logic_error(game_.info.name + " has no moves to explore");
        }
    }

    Workload workload(std::size_t index) const override {
        const auto& source = game_.workloads[index];
        const auto cases = std::make_shared<const std::vector<Case>>(source.cases());
        Workload loaded;
        for (const Case& input : *cases) loaded.items += source.items ? source.items(input) : 1;
        loaded.play = [this, cases](EngineId engine) {
            // The call through std::function keeps the optimiser from dropping the unused answer.
            for (const Case& input : *cases) game_.engines[engine].solve(input);
        };
        loaded.correct = [this, cases](EngineId engine) {
            return std::ranges::all_of(*cases, [&](const Case& input) {
                return game_.engines[engine].solve(input) == game_.engines[oracle_id].solve(input);
            });
        };
        return loaded;
    }

private:
    static const Case& typed(const AnyCase& input) { return std::any_cast<const Case&>(input); }

    Definition<R> game_;
    mutable CheckBuffers<R> buffers_;
};

}  // namespace lockstep::detail
