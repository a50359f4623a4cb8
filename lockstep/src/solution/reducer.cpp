#include "lockstep/src/solution/reducer.hpp"

#include "lockstep/src/solution/search.hpp"
#include "lockstep/src/support/interrupt.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

namespace lockstep::detail {
namespace {

std::vector<std::uint64_t> features_of(const ErasedGame& game, const AnyCase& input) {
    Tally tally;
    measure(game, input, tally);
    tally.features.resize(game.info().features.size());
    return tally.features;
}

AnyCase shrink_keeping_feature(const ErasedGame& game, const AnyCase& input, std::size_t feature) {
    Budget budget{.deadline = Clock::now() + std::chrono::milliseconds{100}};
    const auto keeps = [&](const AnyCase& less) { return features_of(game, less)[feature] > 0; };
    return shrink_case(game, input, one_by_one(keeps), budget);
}

}  // namespace

Reducer::Reducer(const ErasedGame& game, const Subject& subject, Witness witness, Budget budget,
                 std::optional<Seconds> timeout)
    : game_(game),
      subject_(subject),
      best_(std::move(witness)),
      budget_(budget),
      timeout_(timeout) {}

void Reducer::cut_tail() {
    const AnyCase whole = best_.sample.input;
    if (!game_.prefix(whole, 1)) return;
    std::size_t passing = 0;
    std::size_t failing = best_.sample.size;
    while (passing + 1 < failing && !budget_.spent()) {
        // Most mistakes show early, so the length grows by factors before it is bisected.
        const std::size_t length = std::min(8 * passing + 8, (passing + failing) / 2);
        const bool fails =
            first_failing({1, [&](std::size_t) { return game_.prefix(whole, length); }})
                .has_value();
        (fails ? failing : passing) = length;
    }
}

void Reducer::try_likenesses(KnownMistakes& mistakes) {
    std::multimap<std::size_t, AnyCase> by_size;
    const auto keep_if_smaller = [&](AnyCase input) {
        const std::size_t size = game_.size(input);
        if (size < best_.sample.size) by_size.emplace(size, std::move(input));
    };
    for (const EngineId mutant : mistakes.mutants()) {
        if (budget_.spent()) return;
        if (auto sample = mistakes.shrink(mutant, best_.sample)) keep_if_smaller(sample->input);
    }
    const std::vector<std::uint64_t> features = features_of(game_, best_.sample.input);
    for (std::size_t feature = 0; feature < features.size() && !budget_.spent(); ++feature) {
        throw_if_interrupted();
        if (features[feature] == 0) continue;
        keep_if_smaller(shrink_keeping_feature(game_, best_.sample.input, feature));
    }
    std::vector<AnyCase> likenesses;
    likenesses.reserve(by_size.size());
    for (auto& [size, input] : by_size) likenesses.push_back(std::move(input));
    first_failing(shrink::among(std::move(likenesses)));
}

void Reducer::apply_shrinkers() {
    shrink_case(
        game_, best_.sample.input,
        [&](const Candidates<AnyCase>& candidates, std::size_t from, Budget&) {
            return first_failing(candidates, from);
        },
        budget_);
}

std::optional<std::size_t> Reducer::first_failing(const Candidates<AnyCase>& candidates,
                                                  std::size_t from) {
    std::size_t index = from;
    const auto next = [&]() -> std::optional<Attempt> {
        for (; index < candidates.count && !budget_.spent(); ++index) {
            auto candidate = candidates.at(index);
            if (!candidate || ruled_out_.contains(hash_text(0, game_.print(*candidate)))) continue;
            ++budget_.runs;
            return Attempt{make_sample(game_, std::move(*candidate)), best_.build(), index++,
                           timeout_};
        }
        return std::nullopt;
    };
    auto hit = subject_.sweep(next, [&](const Attempt& attempt, const Trial& trial) {
        if (progress_.due()) {
            progress_.show(fmt::format("shrinking: size {} after {}",
                                       with_commas(best_.sample.size),
                                       counted(budget_.runs, "run")));
        }
        if (!fails_alike(trial)) ruled_out_.insert(hash_text(0, attempt.sample.text));
        return fails_alike(trial);
    });
    if (!hit) return std::nullopt;
    best_ = std::move(hit->witness);
    return hit->tag;
}

bool Reducer::fails_alike(const Trial& trial) const {
    return trial.verdict == best_.trial.verdict &&
           (!trial.report || trial.report->line == best_.trial.report->line);
}

}  // namespace lockstep::detail
