// Each invariant is shown a play in which one Frame is deliberately wrong.

#include <lockstep/games.hpp>

#include "oracle/monomino.hpp"
#include "oracle/shark.hpp"
#include "props/shark/grids.hpp"
#include "props/shark/survey.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <functional>
#include <set>

namespace lockstep {
namespace {

template <class R>
struct Forgery {
    std::string invariant;
    decltype(R::Frame::phase) phase;  // the first Frame of this phase is changed
    std::function<void(typename R::Frame&)> change;
};

template <class R>
void expect_each_to_trip(const Game<R>& game, std::string_view text,
                         const std::vector<Forgery<R>>& forgeries) {
    Reader reader(text);
    const auto input = R::parse(reader);
    const auto honest = game.oracle_frames(input);
    ASSERT_EQ(game.broken_invariants(input, honest), std::vector<std::string>{});

    std::set<std::string> tried;
    for (const auto& [invariant, phase, change] : forgeries) {
        auto frames = honest;
        const auto forged = std::ranges::find(frames, phase, &R::Frame::phase);
        ASSERT_NE(forged, frames.end()) << invariant;
        change(*forged);
        // What follows is left out, so that only the forged Frame can be to blame.
        const auto broken = game.broken_invariants(input, {frames.begin(), forged + 1});
        EXPECT_EQ(std::ranges::count(broken, invariant), 1) << invariant;
        tried.insert(invariant);
    }
    const AnyGame any = game;
    const auto& all = any.simulation().info().invariants;
    EXPECT_EQ(tried, std::set(all.begin(), all.end()));
}

// Green gets a flat domino in row 9, a single on it, and a flat domino that clears the row.
constexpr std::string_view one_clear = "3  2 0 0  1 1 0  2 2 2";

std::vector<Forgery<monomino::Rules>> monomino_forgeries() {
    using namespace monomino;
    using enum Phase;
    const auto with_green = [](Board board) {
        return [=](Frame& it) { it.boards[green] = board; };
    };
    return {
        {"block-conservation", landed, with_green({cell_bit(9, 0)})},
        {"block-conservation", cleared, with_green({})},
        {"block-conservation", fell, with_green({cell_bit(9, 1)})},
        {"block-conservation", finished, with_green({})},
        {"gravity-stability", fell, with_green({cell_bit(8, 0)})},
        {"score-arithmetic", cleared, [](Frame& it) { ++it.score; }},
        {"score-arithmetic", finished, [](Frame& it) { ++it.score; }},
        {"clears-in-rows-6-9", cleared, [](Frame& it) { it.rows = 1 << 5; }},
        {"no-full-row", finished, with_green({cell_bit(9, 0) * 0b1111})},
        {"empty-light-zone", finished, with_green({cell_bit(5, 0)})},
        {"independent-boards", landed, [](Frame& it) { it.boards[blue].tiles = cell_bit(9, 0); }},
    };
}

TEST(wrong_frames, trip_every_monomino_invariant) {
    using namespace monomino;
    auto forgeries = monomino_forgeries();
    forgeries.push_back({"links-join-tiles", Phase::landed,
                         [](Frame& it) { it.boards[green].links = cell_bit(9, 1); }});
    expect_each_to_trip(monomino_game(), one_clear, forgeries);
}

TEST(wrong_frames, trip_every_monomino2_invariant) {
    expect_each_to_trip(monomino2_game(), one_clear, monomino_forgeries());
}

// Not a forged Frame: the oracle's own blue board changes while it plays on green.
TEST(wrong_frames, come_from_an_oracle_whose_other_board_changes) {
    using namespace monomino;
    const Block block{Shape::single, 0, 0};
    const Unobserved nobody;
    oracle::Game other_blue(Variant::blocks_fall);
    other_blue.apply({Shape::single, 3, 0}, nobody);

    oracle::Game game(Variant::blocks_fall);
    std::vector<Frame> frames;
    const auto meddle = [&](const auto& make_frame) {
        const Frame frame = make_frame();
        if (frame.side == green) frames.push_back(frame);
        if (frame.side == green && frame.phase == Phase::landed) game = other_blue;
    };
    game.apply(block, meddle);
    EXPECT_EQ(monomino_game().broken_invariants({{block}}, frames),
              std::vector<std::string>{"independent-boards"});
}

// The 1s go first. Then the 3 and the 4 above them fall.
constexpr std::string_view two_groups = R"(4 5
    3  5  2  2
    4 -1  5  3
    1  1  4  5
    1  5  3  4)";

TEST(wrong_frames, trip_every_shark_invariant) {
    using namespace shark;
    using enum Phase;
    const auto put_back = [](Frame& it) { it.grid[2][0] = it.grid[2][1] = it.grid[3][0] = 1; };
    const auto exchange = [](Position one, Position other) {
        return [=](Frame& it) { std::swap(it.grid[one], it.grid[other]); };
    };
    expect_each_to_trip<Rules>(
        shark_game(), two_groups,
        {
            {"block-conservation", removed, [](Frame& it) { it.grid[0][0] = 1; }},
            {"block-conservation", fell, [](Frame& it) { it.grid[0][3] = 1; }},
            {"gravity-stability", fell, exchange({2, 0}, {0, 0})},
            {"score-arithmetic", removed, [](Frame& it) { it.score = 3; }},
            {"black-moves-only-by-turn", fell, exchange({1, 1}, {2, 1})},
            {"black-moves-only-by-turn", turned, exchange({2, 1}, {1, 2})},
            {"column-order", fell, exchange({2, 0}, {3, 0})},
            {"removes-a-group", removed, [](Frame& it) { it.grid[3][0] = 1; }},
            {"removes-a-group", removed, [](Frame& it) { it.grid[1][0] = empty; }},
            {"removes-the-best-group", removed,
             [&](Frame& it) {
                 put_back(it);
                 it.grid[0][2] = it.grid[0][3] = empty;
             }},
            {"ends-without-groups", ended, [](Frame& it) { it.grid[3][0] = it.grid[3][1] = 1; }},
        });
}

// These checks take many cells at a time, so a fault is planted in each cell of the largest grid.
TEST(wrong_frames, are_seen_in_every_cell_of_shark) {
    using namespace shark;
    const Game<Rules> game = shark_game();
    const Case checkers =
        make_case(max_size, 2, [](Position at) { return 1 + (at.row + at.column) % 2; });
    const auto breaks = [&](const char* invariant, Phase phase, Position at, Cell cell) {
        Frame frame{checkers.grid, 0, 0, phase};
        frame.grid[at] = cell;
        return std::ranges::count(game.broken_invariants(checkers, std::vector{frame}),
                                  invariant) == 1;
    };
    each_position(max_size, [&](Position at) {
        SCOPED_TRACE(testing::Message() << at.row << ' ' << at.column);
        EXPECT_TRUE(breaks("block-conservation", Phase::fell, at, 3));
        EXPECT_TRUE(breaks("column-order", Phase::fell, at, 3));
        EXPECT_EQ(breaks("gravity-stability", Phase::fell, at, empty), at.row > 0);
        EXPECT_TRUE(breaks("ends-without-groups", Phase::ended, at, rainbow));
        EXPECT_FALSE(breaks("ends-without-groups", Phase::ended, at, 3));
    });
}

// The survey passes over groups that are smaller than the rival, and must pass over no other.
TEST(shark_survey, finds_the_oracle_s_best_group_against_its_closest_rival) {
    using namespace shark;
    Random random(1);
    for (int i = 0; i < 3000; ++i) {
        const int size = random.between(1, max_size);
        const Grid grid = make_case(size, max_colours, [&](Position) {
                              return random.one_in(100) ? rainbow
                                     : random.one_in(3) ? black
                                                        : random.between(1, max_colours);
                          }).grid;
        const auto best = shark::oracle::best_group(grid);
        ASSERT_EQ(has_group(grid), best.has_value());
        if (!best) continue;
        const Rank expected{best->size, best->rainbows, best->anchor.row, best->anchor.column};
        ASSERT_EQ(survey(grid).best, expected);
        ASSERT_EQ(best_or(grid, {best->size, -1}), expected);
    }
}

}  // namespace
}  // namespace lockstep
