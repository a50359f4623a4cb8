#pragma once

#include <lockstep/any_game.hpp>
#include <lockstep/concepts.hpp>
#include <lockstep/detail/definition.hpp>
#include <lockstep/detail/game_model.hpp>
#include <lockstep/options.hpp>
#include <lockstep/picture.hpp>
#include <lockstep/random.hpp>
#include <lockstep/shrink.hpp>

#include <algorithm>
#include <cstdint>
#include <functional>
#include <span>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

namespace lockstep {

// An oracle, the engines that must agree with it, and the means of checking that they do.
// It needs one engine and one generator; the rest is optional.
template <GameRules R>
class Game {
public:
    using Case = typename R::Case;
    using Answer = typename R::Answer;
    using Frame = FrameOf<R>;

    template <EngineFor<R> Oracle>
    Game(std::string name, const Oracle& oracle, std::string summary = {}) {
        game_.info.name = std::move(name);
        game_.info.summary = std::move(summary);
        game_.info.has_moves = HasMoves<R>;
        if constexpr (HasMoves<R>) game_.info.unit = "move";
        if constexpr (HasMoves<R> && requires { R::move_name; }) game_.info.unit = R::move_name;
        add_engine(detail::oracle_name, detail::EngineKind::oracle, oracle, {});
    }

    // The first engine that is available is the default.
    template <EngineFor<R> E>
    Game& engine(std::string name, const E& given, EngineOptions options = {}) {
        return add_engine(std::move(name), detail::EngineKind::real, given, std::move(options));
    }

    // An engine with one planted bug, which the checks must catch.
    template <EngineFor<R> E>
    Game& mutant(const std::string& name, const std::string& description, const E& given) {
        return add_engine(detail::mutant_prefix + name, detail::EngineKind::mutant, given,
                          {.description = description});
    }

    // A domain, `Case generate()`, `Case generate(Random&)`, or `Case generate(Random&,
    // std::uint64_t ordinal)`, where the ordinal counts this generator's cases from 0. Each may
    // draw() from domains, and must depend on nothing else.
    template <class Generate>
        requires std::is_invocable_r_v<Case, Generate> ||
                 std::is_invocable_r_v<Case, Generate, Random&> ||
                 std::is_invocable_r_v<Case, Generate, Random&, std::uint64_t>
    Game& generator(std::string name, Generate generate, GeneratorOptions options = {}) {
        constexpr bool takes_random = std::is_invocable_v<Generate, Random&>;
        constexpr bool takes_ordinal =
            !takes_random && std::is_invocable_v<Generate, Random&, std::uint64_t>;
        game_.info.generators.push_back({std::move(name), options, takes_ordinal});
        if constexpr (takes_ordinal) {
            game_.generators.emplace_back(std::move(generate));
        } else if constexpr (takes_random) {
            game_.generators.emplace_back([generate = std::move(generate)](Random& random, auto) {
                return generate(random);
            });
        } else {
            game_.generators.emplace_back(
                [generate = std::move(generate)](Random&, auto) { return generate(); });
        }
        return *this;
    }

    // Shrinkers are tried in order, so register the cheap and drastic ones first.
    Game& shrinker(std::function<Candidates<Case>(const Case&)> candidates) {
        game_.shrinkers.push_back(std::move(candidates));
        ++game_.info.shrinkers;
        return *this;
    }

    // `Reason check(const Step<R>&)`, called on every two successive Frames.
    template <class Check>
        requires std::is_invocable_r_v<Reason, Check, const Step<R>&>
    Game& invariant(std::string name, Check check) {
        game_.info.invariants.push_back(std::move(name));
        game_.invariants.emplace_back(
            [check](const Case& input, const Frame& start,
                    std::span<const Frame> frames) -> std::optional<detail::Violation> {
                const Frame* before = &start;
                for (std::size_t i = 0; i < frames.size(); before = &frames[i++]) {
                    if (Reason reason = check(Step<R>{input, *before, frames[i]})) [[unlikely]] {
                        return detail::Violation{i, std::move(*reason)};
                    }
                }
                return std::nullopt;
            });
        return *this;
    }

    // Compares one engine's runs of a case and of its transform.
    Game& relation(std::string name, std::function<Case(const Case&)> transform,
                   std::function<Reason(const Run<R>&, const Run<R>&)> compare) {
        game_.info.relations.push_back(std::move(name));
        game_.relations.push_back({std::move(transform), std::move(compare)});
        return *this;
    }

    // Events to count in the oracle's play. `count` adds to one counter for each name.
    Game& features(const std::vector<std::string>& names,
                   std::function<void(const Run<R>&, std::span<std::uint64_t>)> count) {
        game_.info.features.insert(game_.info.features.end(), names.begin(), names.end());
        game_.feature_counters.push_back({names.size(), std::move(count)});
        return *this;
    }

    // Has campaigns and property tests climb towards cases whose play by the oracle scores higher.
    Game& target(std::string name, std::function<double(const Run<R>&)> score) {
        game_.info.targets.push_back(std::move(name));
        game_.targets.push_back(std::move(score));
        return *this;
    }

    // A fixed set of points, such as "transitions", of which campaigns report the share reached.
    Game& coverage(std::string name, std::function<std::size_t()> points,
                   std::function<void(const Run<R>&, Coverage)> cover) {
        game_.info.coverage = std::move(name);
        game_.coverage_points = std::move(points);
        game_.cover = std::move(cover);
        return *this;
    }

    // What tells one small case from another, such as where and how its play ends: up to 24
    // numbers, each from 0 to 15. `check` picks inputs that show any three in every combination.
    Game& traits(std::function<std::vector<int>(const Run<R>&)> measure) {
        game_.info.has_traits = true;
        game_.traits = std::move(measure);
        return *this;
    }

    // In place of the rules' `describe`, for games that share their rules but not their words.
    Game& captions(std::function<std::string(const Frame&)> describe) {
        game_.describe = std::move(describe);
        return *this;
    }

    // Builds data that generators share, once before workers start. It may be called again.
    Game& preparation(std::function<void()> prepare) {
        game_.preparations.push_back(std::move(prepare));
        return *this;
    }

    // The text of a case that once found a bug. Campaigns and `check` try it first.
    Game& regression(std::string text) {
        game_.info.regressions.push_back(std::move(text));
        return *this;
    }

    // Turns any bytes into a valid case, for libFuzzer. By default the bytes steer the generators.
    Game& decoder(std::function<Case(std::span<const std::uint8_t>)> decode) {
        game_.decoder = std::move(decode);
        return *this;
    }

    // Has `prove` try each of `moves` in every reachable state, for each Explorable engine.
    Game& explore(std::vector<detail::MoveOf<R>> moves, std::vector<Part<R>> parts = {{"state"}})
        requires HasMoves<R>
    {
        if (!game_.engines[detail::oracle_id].states) {
            throw std::invalid_argument(game_.info.name + ": explore() needs an Explorable oracle");
        }
        game_.alphabet = std::move(moves);
        game_.info.explored_moves = game_.alphabet.size();
        game_.parts = std::move(parts);
        game_.info.parts.clear();
        for (const auto& part : game_.parts) game_.info.parts.push_back(part.name);
        return *this;
    }

    // Has `prove` check `member(0)` to `member(count - 1)`.
    Game& exhaust(std::string name, std::uint64_t count, std::function<Case(std::uint64_t)> member,
                  Depth depth = Depth::always) {
        game_.info.families.push_back({std::move(name), count, depth});
        game_.families.push_back(std::move(member));
        return *this;
    }

    // Cases to time. Each counts as one item, unless `items` says otherwise.
    // A game without a workload is timed on cases from its generators.
    Game& workload(std::string name, std::function<std::vector<Case>()> cases,
                   std::function<std::uint64_t(const Case&)> items = {}) {
        game_.info.workloads.push_back(std::move(name));
        game_.workloads.push_back({std::move(cases), std::move(items)});
        return *this;
    }

    Answer oracle_answer(const Case& input) const {
        return game_.engines[detail::oracle_id].solve(input);
    }

    std::vector<Frame> oracle_frames(const Case& input) const {
        detail::Recording<R> recording;
        if (const auto& play = game_.engines[detail::oracle_id].play) play(input, recording);
        return {recording.frames.frames().begin(), recording.frames.frames().end()};
    }

    // The names of the invariants that these Frames break, for testing the invariants themselves.
    std::vector<std::string> broken_invariants(const Case& input,
                                               std::span<const Frame> frames) const {
        std::vector<std::string> names;
        for (std::size_t i = 0; i < game_.invariants.size(); ++i) {
            if (game_.invariants[i](input, detail::start_of<R>(input), frames)) {
                names.push_back(game_.info.invariants[i]);
            }
        }
        return names;
    }

    // Implicit, so that a list of games of different rules can be written in braces.
    operator AnyGame() const {  // NOLINT(google-explicit-constructor)
        return AnyGame(std::make_shared<const detail::GameModel<R>>(game_));
    }

private:
    template <class E>
    Game& add_engine(std::string name, detail::EngineKind kind, const E& given,
                     EngineOptions options) {
        const auto& added =
            game_.engines.emplace_back(detail::make_engine<R, std::decay_t<E>>(given));
        game_.info.engines.push_back(
            {std::move(name), kind, std::move(options), static_cast<bool>(added.states)});
        return *this;
    }

    detail::Definition<R> game_;
};

}  // namespace lockstep
