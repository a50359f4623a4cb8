// Long games are played in stretches only when nobody observes them, so `prove` never sees that
// path. These tests prove its move, and try its joins.

#include <lockstep/random.hpp>

#include "impl/monomino/bitboard.hpp"
#include "impl/monomino/stretches.hpp"
#include "impl/monomino/table.hpp"
#include "oracle/monomino.hpp"
#include "props/monomino/masks.hpp"
#include "props/monomino/state_graph.hpp"
#include "props/tests/instruction_sets.hpp"

#include <array>
#include <functional>
#include <vector>

namespace lockstep::monomino::impl {
namespace {

using lockstep::impl::InstructionSet;
using PlayInLanes = std::function<void(const Block*, std::size_t, std::size_t, GameState*)>;

constexpr std::array variants = {Variant::blocks_fall, Variant::rows_shift};

struct Move {
    GameState before;
    Block block;
    GameState after;
};

// Each of the 40 blocks on each board that the oracle can reach, as green and as blue.
std::vector<Move> every_move(Variant variant) {
    const StateGraph& graph = StateGraph::of(variant);
    const auto word = [&](State state) { return identity_of(graph.board(state)); };
    std::vector<Move> moves;
    for (std::size_t i = 0; i < graph.states(); ++i) {
        for (const Block block : placements()) {
            Move move{{}, block, {}};
            for (const Side side : sides) {
                const auto state = static_cast<State>(side == green ? i : graph.states() - 1 - i);
                move.before.boards[side] = word(state);
                move.after.boards[side] = word(graph.next(state, move_on(side, block)));
                move.after.score += graph.points(state, move_on(side, block));
            }
            moves.push_back(move);
        }
    }
    return moves;
}

// Every move is played once in every lane, beside others that need more or fewer passes.
std::size_t wrong_moves(Variant variant, std::size_t lane_count, const PlayInLanes& play) {
    const std::vector<Move> moves = every_move(variant);
    std::vector<GameState> states(lane_count);
    std::vector<Block> blocks(lane_count + 1);
    std::size_t wrong = 0;
    for (std::size_t first = 0; first < moves.size(); ++first) {
        const auto move_in = [&](std::size_t lane) -> const Move& {
            return moves[(first + lane * 10'007) % moves.size()];
        };
        for (std::size_t lane = 0; lane < lane_count; ++lane) {
            states[lane] = move_in(lane).before;
            blocks[lane] = move_in(lane).block;
        }
        play(blocks.data(), 1, 1, states.data());
        for (std::size_t lane = 0; lane < lane_count; ++lane) {
            const GameState& right = move_in(lane).after;
            if (!states[lane].has_boards_of(right) || states[lane].score != right.score) ++wrong;
        }
    }
    return wrong;
}

Answer oracle_answer(Variant variant, const Case& input) {
    oracle::Game game(variant);
    const Unobserved nobody;
    for (const Block block : input.blocks) game.apply(block, nobody);
    return game.answer();
}

// A single tile is covered in green's bottom row, and flat dominoes fill row after row above it.
// The game keeps that tile for ever, and no guess has it.
Case never_meeting(std::size_t length) {
    Case input{{{Shape::single, 0, 0}, {Shape::horizontal, 0, 0}}};
    while (input.blocks.size() < length) {
        input.blocks.push_back({Shape::horizontal, 1, 0});
        input.blocks.push_back({Shape::horizontal, 1, 2});
    }
    input.blocks.resize(length);
    return input;
}

// Guesses that meet the game in the warm-up, later, or never, at lengths that leave every tail.
std::vector<Case> long_games() {
    Random random(1);
    std::vector<Case> games;
    for (const std::size_t shortest : {long_game - 1, 5 * long_game - 1}) {
        for (std::size_t length = shortest; length < shortest + 18; ++length) {
            games.push_back(never_meeting(length));
            for (const std::size_t kinds : {2U, 3U, 5U, 40U}) {
                std::vector<Block> bag(kinds);
                for (Block& block : bag) block = random.pick(placements());
                Case& input = games.emplace_back();
                while (input.blocks.size() < length) input.blocks.push_back(random.pick(bag));
            }
        }
    }
    return games;
}

std::size_t wrong_games(Variant variant, const std::function<Answer(const Case&)>& solve) {
    std::size_t wrong = 0;
    for (const Case& input : long_games()) {
        if (solve(input) != oracle_answer(variant, input)) ++wrong;
    }
    return wrong;
}

using MonominoLanes = lockstep::impl::OnEachSet;

INSTANTIATE_TEST_SUITE_P(, MonominoLanes, testing::ValuesIn(lockstep::impl::instruction_sets),
                         testing::PrintToStringParamName());

TEST_P(MonominoLanes, every_transition_is_right_in_every_lane) {
    for (const Variant variant : variants) {
        const BackEnd built = back_end(GetParam(), variant);
        EXPECT_EQ(wrong_moves(variant, built.lanes, built.play_in_lanes), 0U);
    }
}

TEST_P(MonominoLanes, stretches_join_into_the_whole_game) {
    for (const Variant variant : variants) {
        EXPECT_EQ(wrong_games(variant, back_end(GetParam(), variant).solve), 0U);
    }
}

TEST(MonominoTable, stretches_join_into_the_whole_game) {
    for (const Variant variant : variants) {
        EXPECT_EQ(wrong_games(variant, std::bind_front(&Table::solve, Table(variant))), 0U);
    }
}

TEST(PlantedBug, one_wrong_transition_in_one_lane_is_caught) {
    constexpr Variant variant = Variant::blocks_fall;
    const BackEnd built = back_end(InstructionSet::portable, variant);
    const Move rare = every_move(variant).back();
    const std::size_t last = built.lanes - 1;
    const auto slips = [&](const Block* blocks, auto stride, auto count, GameState* states) {
        const bool is_rare = states[last].has_boards_of(rare.before) && blocks[last] == rare.block;
        built.play_in_lanes(blocks, stride, count, states);
        if (is_rare) states[last].boards[green] ^= std::uint64_t{cell_bit(floor_row, 0)} << 32;
    };
    EXPECT_EQ(wrong_moves(variant, built.lanes, slips), 1U);
}

// Four stretches of the table's automaton, joined by `State`'s idea of meeting.
template <class State>
Answer joined_by(const Case& input) {
    const Automaton& automaton = Automaton::of(Variant::blocks_fall);
    const auto apply = [&](State& game, Block block) { automaton.apply(game, block); };
    const auto in_turn = [&](const Block* first, auto stride, auto count, State* states) {
        for (std::size_t i = 0; i < 4; ++i) {
            states[i] = play_in_order(states[i], {first + i * stride, count}, apply);
        }
    };
    return automaton.answer(play_in_stretches<4, State>(input.blocks, apply, in_turn));
}

template <Side Compared>
struct OneEyed : GameState {
    bool has_boards_of(const OneEyed& other) const {
        return boards[Compared] == other.boards[Compared];
    }
};

TEST(PlantedBug, a_join_that_compares_one_board_is_caught) {
    EXPECT_EQ(wrong_games(Variant::blocks_fall, joined_by<GameState>), 0U);
    EXPECT_GT(wrong_games(Variant::blocks_fall, joined_by<OneEyed<green>>), 0U);
    EXPECT_GT(wrong_games(Variant::blocks_fall, joined_by<OneEyed<blue>>), 0U);
}

TEST(MonominoStretches, no_guess_ever_meets_the_game_that_is_made_for_it) {
    const Case input = never_meeting(long_game);
    for (const Variant variant : variants) {
        const Automaton& automaton = Automaton::of(variant);
        GameState game;
        std::vector<GameState> guesses;  // one from each later block
        for (const Block block : input.blocks) {
            automaton.apply(game, block);
            for (GameState& guess : guesses) {
                automaton.apply(guess, block);
                ASSERT_FALSE(guess.has_boards_of(game));
            }
            guesses.emplace_back();
        }
    }
}

}  // namespace
}  // namespace lockstep::monomino::impl
