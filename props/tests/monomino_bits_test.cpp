#include "impl/monomino/bitboard.hpp"
#include "impl/monomino/bits.hpp"
#include "impl/monomino/table.hpp"
#include "props/tests/instruction_sets.hpp"
#include "props/tests/rapidcheck.hpp"

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

namespace lockstep::monomino::impl {
namespace {

// The naive board: six rows from the top of the light zone, in which `.` is empty, `o` a tile and
// `<>` a flat domino.
using Rows = std::vector<std::string>;

constexpr std::size_t height = 6;
constexpr std::size_t width = lanes;
constexpr const char* no_tiles = "....";

bool is_full(const std::string& row) { return row.find('.') == std::string::npos; }

// Any rows beneath `empty_rows` empty ones, whether or not a game could reach them.
Rows any_rows(Variant variant = Variant::blocks_fall, std::size_t empty_rows = 0) {
    static const Rows singles = {"....", "o...", ".o..", "oo..", "..o.", "o.o.", ".oo.", "ooo.",
                                 "...o", "o..o", ".o.o", "oo.o", "..oo", "o.oo", ".ooo", "oooo"};
    static const Rows linked = {"<>..", "<>o.", "<>.o", "<>oo", ".<>.", "o<>.", ".<>o",
                                "o<>o", "..<>", "o.<>", ".o<>", "oo<>", "<><>"};
    const auto row =
        rc::gen::oneOf(rc::gen::element<std::string>(no_tiles, "oooo"), rc::gen::elementOf(singles),
                       rc::gen::elementOf(variant == Variant::blocks_fall ? linked : singles));
    const auto emptied = [](const std::string& tiles) {
        return tiles == no_tiles ? rc::Seq<std::string>() : rc::seq::just(std::string(no_tiles));
    };
    Rows rows = *rc::gen::container<Rows>(height - empty_rows, rc::gen::shrink(row, emptied));
    rows.insert(rows.begin(), empty_rows, no_tiles);
    return rows;
}

template <class Test>
Bits cells_where(Test test) {
    Bits bits = 0;
    for (std::size_t row = 0; row < height; ++row) {
        for (std::size_t lane = 0; lane < width; ++lane) {
            if (test(row, lane)) bits |= Bits{1} << (row * width + lane);
        }
    }
    return bits;
}

Word word_of(const Rows& rows) {
    return Word{cells_where([&](auto row, auto lane) { return rows[row][lane] == '<'; })} << 32 |
           cells_where([&](auto row, auto lane) { return rows[row][lane] != '.'; });
}

Bits marks_of_full(const Rows& rows) {
    return cells_where([&](auto row, auto lane) { return lane == 0 && is_full(rows[row]); });
}

bool has_room(const Rows& rows, std::size_t row, std::size_t lane, std::size_t span) {
    return row < height && rows[row].substr(lane, span) == std::string(span, '.');
}

bool is_loose(const Rows& rows, std::size_t row, std::size_t lane) {
    const char cell = rows[row][lane];
    return cell != '.' &&
           has_room(rows, row + 1, cell == '>' ? lane - 1 : lane, cell == 'o' ? 1 : 2);
}

Rows landed(Rows rows, Posture posture, std::size_t lane) {
    const std::string tiles = posture == flat ? "<>" : posture == flat_unlinked ? "oo" : "o";
    std::size_t row = 1;
    while (has_room(rows, row + 1, lane, tiles.size())) ++row;
    rows[row].replace(lane, tiles.size(), tiles);
    if (posture == upright) rows[row - 1][lane] = 'o';
    return rows;
}

Rows cleared(Rows rows) {
    std::ranges::replace_if(rows, is_full, no_tiles);
    return rows;
}

Rows fallen(Rows rows) {
    for (std::size_t pass = 0; pass < height; ++pass) {
        for (std::size_t row = height - 1; row-- > 0;) {
            const Rows before = rows;
            for (std::size_t lane = 0; lane < width; ++lane) {
                if (is_loose(before, row, lane)) std::swap(rows[row][lane], rows[row + 1][lane]);
            }
        }
    }
    return rows;
}

Rows without_full(Rows rows) {
    const std::size_t removed = std::erase_if(rows, is_full);
    rows.insert(rows.begin(), removed, no_tiles);
    return rows;
}

int light_rows(const Rows& rows) {
    return (rows[0] != no_tiles ? 1 : 0) + (rows[1] != no_tiles ? 1 : 0);
}

Rows discarded(Rows rows, int count) {
    rows.insert(rows.begin(), static_cast<std::size_t>(count), no_tiles);
    rows.resize(height);
    return rows;
}

// One whole move on one board.
Rows played(Rows rows, Variant variant, Block block, Side side, int& score) {
    const bool falling = variant == Variant::blocks_fall;
    const bool lies = block.shape == (side == green ? Shape::horizontal : Shape::vertical);
    const Posture on_its_side = falling ? flat : flat_unlinked;
    rows = landed(rows,
                  block.shape == Shape::single ? single
                  : lies                       ? on_its_side
                                               : upright,
                  side == green ? block.y : block.x);
    while (const auto full = std::ranges::count_if(rows, is_full)) {
        score += static_cast<int>(full);
        rows = falling ? fallen(cleared(rows)) : without_full(rows);
    }
    return discarded(rows, light_rows(rows));
}

RC_GTEST_PROP(MonominoBits, land_stops_at_the_first_obstacle, ()) {
    const Rows rows = any_rows(Variant::blocks_fall, 2);
    for (const Posture posture : {single, upright, flat, flat_unlinked}) {
        for (std::size_t lane = 0; lane < (posture >= flat ? width - 1 : width); ++lane) {
            RC_ASSERT(land(word_of(rows), piece_in_lane(posture, static_cast<int>(lane))) ==
                      word_of(landed(rows, posture, lane)));
        }
    }
}

RC_GTEST_PROP(MonominoBits, full_rows_are_found_counted_and_cleared, ()) {
    const Rows rows = any_rows();
    RC_ASSERT(full_rows(tiles_of(word_of(rows))) == marks_of_full(rows));
    RC_ASSERT(std::int64_t{count_rows(marks_of_full(rows))} ==
              std::ranges::count_if(rows, is_full));
    RC_ASSERT(clear_rows(word_of(rows), marks_of_full(rows)) == word_of(cleared(rows)));
}

RC_GTEST_PROP(MonominoBits, loose_tiles_have_room_beneath_their_whole_block, ()) {
    const Rows rows = any_rows();
    RC_ASSERT(loose_tiles(tiles_of(word_of(rows)), links_of(word_of(rows))) ==
              cells_where([&](auto row, auto lane) { return is_loose(rows, row, lane); }));
}

void assert_falls(Word (*fall)(Word)) {
    const Rows rows = any_rows();
    RC_ASSERT(fall(word_of(rows)) == word_of(fallen(rows)));
}

RC_GTEST_PROP(MonominoBits, let_fall_is_falling_one_row_at_a_time, ()) { assert_falls(let_fall); }

TEST(PlantedBug, a_fall_that_drops_the_links_is_caught) {
    EXPECT_FALSE(
        rc::check([] { assert_falls([](Word board) { return let_fall(tiles_of(board)); }); }));
}

RC_GTEST_PROP(MonominoBits, close_rows_removes_only_the_cleared_rows, ()) {
    const Rows rows = any_rows(Variant::rows_shift);
    RC_ASSERT(close_rows(word_of(cleared(rows)), marks_of_full(rows)) ==
              word_of(without_full(rows)));
}

RC_GTEST_PROP(MonominoBits, overflow_is_counted_and_discarded, ()) {
    const Rows rows = any_rows();
    RC_ASSERT(std::int64_t{overflow_rows(tiles_of(word_of(rows)))} == light_rows(rows));
    for (const int count : {0, 1, 2}) {
        RC_ASSERT(discard_rows(word_of(rows), count) == word_of(discarded(rows, count)));
    }
}

// The back ends are the primitives above, compiled together for one instruction set.
RC_GTEST_PROP(MonominoBits, each_back_end_plays_a_block_on_any_boards, ()) {
    const Variant variant =
        *rc::gen::arbitrary<bool>() ? Variant::rows_shift : Variant::blocks_fall;
    const std::array<Rows, 2> before = {any_rows(variant, 2), any_rows(variant, 2)};
    const Block block = *any_among(placements());
    int score = 0;
    const std::array<Word, 2> after = {word_of(played(before[green], variant, block, green, score)),
                                       word_of(played(before[blue], variant, block, blue, score))};
    for (const auto set : lockstep::impl::available_sets()) {
        GameState game{{word_of(before[green]), word_of(before[blue])}};
        Trace<Frame> trace;
        back_end(set, variant).apply(game, block, 1, trace);
        RC_ASSERT(std::to_array(game.boards) == after);
        RC_ASSERT(game.score == score);
    }
}

TEST(MonominoTable, has_one_state_for_each_distinct_future) {
    EXPECT_EQ(Automaton::of(Variant::blocks_fall).states(), 5501U);
    EXPECT_EQ(Automaton::of(Variant::rows_shift).states(), 8951U);
}

}  // namespace
}  // namespace lockstep::monomino::impl
