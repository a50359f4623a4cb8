#include <lockstep/games.hpp>

#include "impl/cpu.hpp"
#include "impl/monomino/bitboard.hpp"
#include "impl/monomino/table.hpp"
#include "impl/shark/engines.hpp"
#include "oracle/monomino.hpp"
#include "oracle/shark.hpp"
#include "props/monomino/parts.hpp"
#include "props/regressions.hpp"
#include "props/shark/parts.hpp"

namespace lockstep {
namespace {

[[maybe_unused]] EngineOptions avx2_options() {
    return {.description = "bitboards, for AVX2 and BMI2",
            .available = impl::has_avx2(),
            .alias = "bitboard"};
}

EngineOptions portable_options() {
    return {.description = "bitboards, for any CPU", .alias = "bitboard"};
}

template <class R>
void add_regressions(Game<R>& game, std::string_view name) {
    for (const Regression& regression : regressions()) {
        if (regression.game == name) game.regression(std::string(regression.text));
    }
}

Game<monomino::Rules> monomino_variant(const char* name, const char* summary,
                                       monomino::Variant variant) {
    using namespace monomino;
    using monomino::impl::Bitboard;
    Game<Rules> game(name, oracle::Game(variant), summary);
#if LOCKSTEP_HAS_AVX2
    game.engine("bitboard-avx2", Bitboard(monomino::impl::avx2_back_end(variant)), avx2_options());
#endif
    game.engine("bitboard-portable", Bitboard(monomino::impl::portable_back_end(variant)),
                portable_options());
    if (variant == Variant::blocks_fall) {
        game.engine("table", monomino::impl::Table(),
                    {.description = "a minimal automaton; it reports only score and tile count",
                     .prepare = [] { monomino::impl::Automaton::instance(); }});
    }
    add_invariants(game, variant);
    add_relations(game);
    add_generators(game, variant);
    add_shrinkers(game, variant);
    add_features(game, variant);
    add_proof(game);
    add_rule_mutants(game, variant);
    add_bit_mutants(game, variant);
    add_workloads(game);
    add_regressions(game, name);
    return game;
}

// Joins the two entry points into which a back end's one source is compiled.
template <auto Solve, auto Play>
struct SharkBackEnd {
    shark::Answer operator()(const shark::Case& input, Unobserved& /*nobody*/) const {
        return Solve(input);
    }
    shark::Answer operator()(const shark::Case& input, Trace<shark::Frame>& trace) const {
        return Play(input, trace);
    }
};

}  // namespace

template class detail::GameModel<monomino::Rules>;
template class detail::GameModel<shark::Rules>;

Game<monomino::Rules> monomino_game() {
    return monomino_variant("monomino", "Monominodomino (problem 19235)",
                            monomino::Variant::blocks_fall);
}

Game<monomino::Rules> monomino2_game() {
    return monomino_variant("monomino2", "Monominodomino 2 (problem 20061)",
                            monomino::Variant::rows_shift);
}

Game<shark::Rules> shark_game() {
    using namespace shark;
    Game<Rules> game(
        "shark", [](const Case& input, auto& observe) { return oracle::play(input, observe); },
        "Shark Middle School (problem 21609)");
#if LOCKSTEP_HAS_AVX2
    game.engine("bitboard-avx2", SharkBackEnd<shark::impl::solve_avx2, shark::impl::play_avx2>(),
                avx2_options());
#endif
    game.engine("bitboard-portable",
                SharkBackEnd<shark::impl::solve_portable, shark::impl::play_portable>(),
                portable_options());
    add_invariants(game);
    add_relations(game);
    add_generators(game);
    add_directed_generators(game);
    add_extremes(game);
    add_shrinkers(game);
    add_features(game);
    add_families(game);
    add_rule_mutants(game);
    add_bit_mutants(game);
    add_workloads(game);
    add_regressions(game, "shark");
    return game;
}

Games builtin_games() { return {monomino_game(), monomino2_game(), shark_game()}; }

}  // namespace lockstep
