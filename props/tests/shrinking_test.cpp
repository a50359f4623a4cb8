// What shrinking leaves. tests/cli/test_prove.py compares monomino's with the shortest inputs.

#include <lockstep/games.hpp>

#include "lockstep/src/search/shrinking.hpp"
#include "lockstep/src/simulation/mutant_score.hpp"
#include "lockstep/src/subject/catalogue.hpp"
#include "props/monomino/parts.hpp"
#include "props/shark/grids.hpp"

#include <gtest/gtest.h>

#include <set>

namespace lockstep::detail {
namespace {

// The grid without a row and a column, or with one cell lower.
std::vector<shark::Case> simpler_than(const shark::Case& input) {
    using namespace shark;
    const int size = input.grid.size();
    std::vector<shark::Case> simpler;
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
    const Simulation& game = any.simulation();
    const Schedule schedule(game.info(), 1);
    const Executor executor = make_executor(game, {}, generous_limits);
    for (const EngineId mutant : engines_of_kind(game.info(), EngineKind::mutant)) {
        const std::string name = mutant_name(game.info().engines[mutant]);
        // Two cannot be checked in this process, and the third takes ten seconds to shrink.
        if (name == "crash" || name == "hang" || name == "small-table") continue;
        Budget budget{20'000};
        auto found = catch_mutant(executor, mutant, schedule, budget);
        ASSERT_TRUE(found) << name;
        shrink_finding(executor, found->finding);
        const auto input =
            std::any_cast<shark::Case>(parse(game, {found->finding.input.text}).as<Built>()->value);
        const auto fails = [&](const shark::Case& it) {
            return game.run(Built{it}, plan_to_find(game.info(), found->finding), nullptr).failed();
        };
        EXPECT_TRUE(fails(input)) << name;
        EXPECT_TRUE(input.grid.size() <= 4 || need_room.contains(name)) << name;
        EXPECT_EQ(found->finding.warnings, std::vector<std::string>{}) << name;
        for (const shark::Case& simpler : simpler_than(input)) {
            ASSERT_FALSE(fails(simpler)) << name;
        }
    }
}

TEST(shrinking, takes_ten_thousand_blocks_to_a_few_in_few_runs) {
    const AnyGame any = monomino_game();
    const Simulation& game = any.simulation();
    Random random(1);
    const Case input = Built{monomino::uniform_case(random, monomino::puzzle_blocks)};
    const Executor executor = make_executor(game, {}, generous_limits);
    const Task task{source_of(game.describe(input).source),
                    plan_for(require_engine(game.info(), "mutant:lowest-row-first"))};
    Finding finding = findings_in(executor, examine(executor, task)).at(0);
    shrink_finding(executor, finding);
    EXPECT_LE(finding.input.size, 8U);
    EXPECT_LE(finding.shrunk_in, 20'000U);
}

}  // namespace
}  // namespace lockstep::detail
