// What shrinking leaves. tests/cli/test_prove.py compares monomino's with the shortest inputs.

#include <lockstep/games.hpp>

#include "lockstep/src/game/catalogue.hpp"
#include "lockstep/src/search/contained.hpp"
#include "lockstep/src/search/hunt.hpp"
#include "lockstep/src/search/in_process.hpp"
#include "props/monomino/parts.hpp"
#include "props/shark/grids.hpp"

#include <gtest/gtest.h>

#include <set>

namespace lockstep::detail {
namespace {

constexpr Limits patient{.timeout = Seconds(60)};

// The grid without a row and a column, or with one cell lower.
std::vector<shark::Case> simpler_than(const shark::Case& input) {
    using namespace shark;
    const int size = input.grid.size();
    std::vector<Case> simpler;
    each_position(size, [&](Position cut) {
        for (Cell lower = black; lower < input.grid[cut]; ++lower) {
            simpler.emplace_back(input).grid[cut] = lower;
        }
        if (size == 1) return;
        simpler.push_back(make_case(size - 1, input.colours, [&](Position at) {
            return input.grid[at.row + (at.row < cut.row ? 0 : 1)]
                             [at.column + (at.column < cut.column ? 0 : 1)];
        }));
    });
    return simpler;
}

TEST(shrinking, leaves_each_shark_mutant_a_small_grid_that_nothing_simplifies) {
    // Their bugs need a word boundary, the last row or a long group.
    const std::set<std::string> need_room = {"lost-carry", "mask-at-20", "fill-pass-limit"};
    const AnyGame any = shark_game();
    const ErasedGame& game = any.erased();
    const Schedule schedule(game, 1);
    for (const EngineId mutant : engines_of_kind(game.info(), EngineKind::mutant)) {
        const std::string name = mutant_name(game.info().engines[mutant]);
        // Two cannot be checked in this process, and the third takes ten seconds to shrink.
        if (name == "crash" || name == "hang" || name == "small-table") continue;
        const Hunt found = hunt(game, schedule, mutant, {.cases = 20'000}, patient);
        ASSERT_TRUE(found.failure) << name;
        const Shrunk shrunk =
            shrink_failure(game, schedule.case_at(found.cases - 1), *found.failure, patient);
        const auto input = std::any_cast<shark::Case>(shrunk.input);
        const CheckPlan plan{.engines = {mutant}, .only = found.failure->property};
        EXPECT_TRUE(check_here(game, input, plan)) << name;
        EXPECT_TRUE(input.grid.size() <= 4 || need_room.contains(name)) << name;
        for (const shark::Case& simpler : simpler_than(input)) {
            ASSERT_EQ(check_here(game, simpler, plan), std::nullopt);
        }
    }
}

TEST(shrinking, takes_ten_thousand_blocks_to_a_few_in_few_runs) {
    const AnyGame any = monomino_game();
    const ErasedGame& game = any.erased();
    Random random(1);
    const AnyCase input = monomino::uniform_case(random, monomino::puzzle_blocks);
    const Failure failure{require_engine(game.info(), "mutant:lowest-row-first"),
                          property::agreement, ""};
    const Shrunk shrunk = shrink_failure(game, input, failure, patient);
    EXPECT_LE(game.size(shrunk.input), 8U);
    EXPECT_LE(shrunk.runs, 20'000U);
}

}  // namespace
}  // namespace lockstep::detail
