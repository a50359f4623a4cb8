#include "impl/monomino/bitboard.hpp"
#include "impl/monomino/table.hpp"
#include "oracle/monomino.hpp"

#include <lockstep/random.hpp>

#include <gtest/gtest.h>

#include <cstdint>
#include <map>
#include <utility>

// `prove` explores a state only once for each key, so a key must never hide a difference.

namespace lockstep::monomino {
namespace {

// Whether this key has always come with this value.
template <class Key, class Value>
bool determines(std::map<Key, Value>& seen, const Key& key, const Value& value) {
    return seen.try_emplace(key, value).first->second == value;
}

void expect_keys_determine_boards(Variant variant) {
    constexpr std::size_t moves = 20'000;
    oracle::Game plain(variant);
    impl::Bitboard bitboard(impl::back_end(lockstep::impl::InstructionSet::portable, variant));
    std::map<StateKey, Board> by_oracle;
    std::map<std::uint64_t, Board> by_bitboard;
    Trace<Frame> trace;
    Random random(1);
    for (std::size_t move = 0; move < moves; ++move) {
        const Block block = random.pick(placements());
        trace.restart();
        bitboard.apply(block, trace);
        plain.apply(block, trace);
        for (const Side side : sides) {
            const Board board = trace.frames().back().boards[side];
            ASSERT_TRUE(determines(by_oracle, plain.key(side), board)) << "move " << move;
            ASSERT_TRUE(determines(by_bitboard, bitboard.key(side), board)) << "move " << move;
        }
    }
    // Keys that never came back would pass, and no proof would end.
    EXPECT_LT(by_oracle.size(), moves);
    EXPECT_LT(by_bitboard.size(), moves);
}

TEST(MonominoKeys, determine_the_board) { expect_keys_determine_boards(Variant::blocks_fall); }

TEST(MonominoKeys, determine_the_board_in_monomino2) {
    expect_keys_determine_boards(Variant::rows_shift);
}

TEST(MonominoKeys, of_the_table_determine_the_tile_count_and_the_next_keys) {
    using Keys = std::pair<std::uint64_t, std::uint64_t>;
    std::map<Keys, int> tiles;
    std::map<std::pair<Keys, std::size_t>, Keys> successors;
    impl::Table table(Variant::blocks_fall);
    const auto keys = [&] { return Keys{table.key(green), table.key(blue)}; };
    Random random(1);
    for (int move = 0; move < 20'000; ++move) {
        const Block block = random.pick(placements());
        const Keys before = keys();
        table.apply(block);
        ASSERT_TRUE(determines(tiles, keys(), table.answer().tiles)) << "move " << move;
        ASSERT_TRUE(determines(successors, {before, impl::index_of(block)}, keys()))
            << "move " << move;
    }
}

}  // namespace
}  // namespace lockstep::monomino
