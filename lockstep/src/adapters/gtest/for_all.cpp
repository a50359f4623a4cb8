#include "lockstep/src/adapters/gtest/for_all.hpp"

#include "lockstep/src/search/schedule.hpp"
#include "lockstep/src/support/units.hpp"

#include <fmt/format.h>
#include <rapidcheck.h>
#include <rapidcheck/detail/TestListenerAdapter.h>

namespace lockstep::detail {
namespace {

// RapidCheck would try to print a bare std::any.
struct Drawn {
    AnyCase input;
};

rc::Seq<Drawn> smaller_cases(const ErasedGame& game, const Drawn& drawn) {
    const auto of_shrinker = [&game, drawn](std::size_t shrinker) {
        const auto candidates = game.candidates(shrinker, drawn.input);
        return rc::seq::mapMaybe(rc::seq::range<std::size_t>(0, candidates.count),
                                 [candidates](std::size_t i) -> rc::Maybe<Drawn> {
                                     auto smaller = candidates.at(i);
                                     if (!smaller) return rc::Nothing;
                                     return Drawn{std::move(*smaller)};
                                 });
    };
    return rc::seq::mapcat(rc::seq::range<std::size_t>(0, game.info().shrinkers), of_shrinker);
}

// RapidCheck's size is ignored: each generator draws its own, limits included, from the first case.
rc::Gen<Drawn> cases_of(const ErasedGame& game, const Schedule& schedule) {
    return [&](rc::Random random, int /*size*/) {
        return rc::shrinkable::shrinkRecur(
            Drawn{schedule.case_at(random.next() >> 32)},
            [&game](const Drawn& drawn) { return smaller_cases(game, drawn); });
    };
}

}  // namespace

std::optional<std::string> for_all_cases(const ErasedGame& game, std::uint64_t seed, int cases,
                                         const CaseProperty& property) {
    const Schedule schedule(game, seed);
    const auto holds = [&]() -> rc::detail::CaseResult {
        using Type = rc::detail::CaseResult::Type;
        const auto problem = property((*cases_of(game, schedule)).input);
        return problem ? rc::detail::CaseResult(Type::Failure, *problem)
                       : rc::detail::CaseResult(Type::Success);
    };
    rc::detail::TestListenerAdapter silent;
    const std::unordered_map<std::string, rc::detail::Reproduce> no_reproductions;
    // rc::check would take its seed from the clock, or from options that it does not validate.
    const auto result = rc::detail::checkTestable(
        holds, rc::detail::TestMetadata{},
        rc::detail::TestParams{.seed = seed, .maxSuccess = cases}, silent, no_reproductions);
    if (result.is<rc::detail::SuccessResult>()) return std::nullopt;
    if (!result.is<rc::detail::FailureResult>()) return "RapidCheck gave up";
    const auto& failure = result.get<rc::detail::FailureResult>();
    return fmt::format("{}\nfound in {} with LOCKSTEP_SEED={}, and shrunk in {}",
                       failure.description,
                       counted(static_cast<std::uint64_t>(failure.numSuccess) + 1, "case"), seed,
                       counted(failure.reproduce.shrinkPath.size(), "step"));
}

}  // namespace lockstep::detail
