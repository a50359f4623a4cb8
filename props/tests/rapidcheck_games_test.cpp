// Agreement and the invariants, on cases that RapidCheck draws and shrinks. Neither Lockstep's
// generators nor its checker take part, so a fault in them cannot hide a fault in an engine.

#include <lockstep/games.hpp>

#include "impl/monomino/bitboard.hpp"
#include "impl/monomino/table.hpp"
#include "impl/shark/bitboard.hpp"
#include "props/tests/instruction_sets.hpp"
#include "props/tests/rapidcheck.hpp"

#include <algorithm>
#include <functional>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace lockstep {

namespace monomino {
void showValue(const Case& input, std::ostream& out) { out << Rules::print(input); }
void showValue(Answer answer, std::ostream& out) { out << answer.score << ' ' << answer.tiles; }
}  // namespace monomino

namespace shark {
void showValue(const Case& input, std::ostream& out) { out << Rules::print(input); }
}  // namespace shark

namespace {

using monomino::Variant;

// Building a game for each case would take longer than checking it.
template <auto Make>
const auto& built() {
    static const auto game = Make();
    return game;
}

rc::Gen<monomino::Case> monomino_cases() {
    return rc::gen::map(rc::gen::nonEmpty(monomino::any_blocks()), &monomino::Rules::case_of);
}

// The grid is the top left of `cells`, so that its size can shrink while they stay.
shark::Case shark_case(int size, const std::vector<int>& cells) {
    shark::Case input{shark::Grid(size)};
    for (int row = 0; row < size; ++row) {
        const auto from = cells.begin() + std::ptrdiff_t{row} * shark::max_size;
        for (int column = 0; column < size; ++column) {
            input.grid[row][column] = static_cast<shark::Cell>(from[column]);
            input.colours = std::max(input.colours, from[column]);
        }
    }
    return input;
}

// Each grid is filled from a bag of its own, which often lacks some kinds of cell.
rc::Gen<shark::Case> shark_cases() {
    using namespace shark;
    const auto bags = rc::gen::mapcat(any_between<std::size_t>(1, 16), [](std::size_t count) {
        return rc::gen::container<std::vector<int>>(count, any_between<int>(black, max_colours));
    });
    return rc::gen::mapcat(bags, [](const std::vector<int>& bag) {
        const auto cells =
            rc::gen::container<std::vector<int>>(std::size_t{max_size} * max_size, any_among(bag));
        return rc::gen::apply(&shark_case, any_between(1, max_size), cells);
    });
}

template <class R>
struct Engine {
    std::string name;
    std::function<typename R::Answer(const typename R::Case&)> solve;
    std::function<typename R::Answer(const typename R::Case&, Trace<typename R::Frame>&)> play;
};

Engine<monomino::Rules> bitboard(const char* name, monomino::impl::BackEnd back_end) {
    return {name, back_end.solve,
            [back_end](const monomino::Case& input, Trace<monomino::Frame>& trace) {
                monomino::impl::Bitboard boards(back_end);
                for (const monomino::Block block : input.blocks) boards.apply(block, trace);
                return boards.answer();
            }};
}

std::vector<Engine<monomino::Rules>> monomino_bitboards(Variant variant) {
    std::vector<Engine<monomino::Rules>> engines;
    for (const auto set : impl::available_sets()) {
        engines.push_back(bitboard(name_of(set), monomino::impl::back_end(set, variant)));
    }
    return engines;
}

std::vector<Engine<shark::Rules>> shark_bitboards() {
    std::vector<Engine<shark::Rules>> engines;
    for (const auto set : impl::available_sets()) {
        engines.push_back({name_of(set), shark::impl::Bitboard(set), shark::impl::Bitboard(set)});
    }
    return engines;
}

template <class R>
void assert_agreement(const Game<R>& game, const std::vector<Engine<R>>& engines,
                      const typename R::Case& input) {
    const auto frames = game.oracle_frames(input);
    const auto answer = game.oracle_answer(input);
    for (const Engine<R>& engine : engines) {
        RC_LOG() << "checking " << engine.name << '\n';
        Trace<typename R::Frame> trace;
        const auto observed_answer = engine.play(input, trace);
        const auto first_wrong = std::ranges::mismatch(frames, trace.frames()).in1;
        if (first_wrong != frames.end()) RC_FAIL("differs at " + R::describe(*first_wrong));
        RC_ASSERT(trace.frames().size() == frames.size());
        RC_ASSERT(observed_answer == answer);
        RC_ASSERT(engine.solve(input) == answer);
    }
}

// The table has no Frames, only the answer after each block.
void assert_table_agreement(const Game<monomino::Rules>& game, Variant variant,
                            const monomino::Case& input) {
    using namespace monomino;
    monomino::impl::Table table(variant);
    auto block = input.blocks.begin();
    for (const Frame& frame : game.oracle_frames(input)) {
        if (!Rules::ends_step(frame)) continue;
        table.apply(*block++);
        RC_ASSERT(table.answer() == Rules::answer_at(frame));
    }
    RC_ASSERT(table.solve(input) == game.oracle_answer(input));
}

// A failure names each invariant that the Frames break.
template <class R>
void assert_invariants(const Game<R>& game, const typename R::Case& input,
                       const std::vector<typename R::Frame>& frames) {
    RC_ASSERT(!frames.empty());
    RC_ASSERT(game.broken_invariants(input, frames) == std::vector<std::string>());
}

RC_GTEST_PROP(Agreement, monomino_bitboards_match_the_oracle, ()) {
    assert_agreement(built<monomino_game>(), monomino_bitboards(Variant::blocks_fall),
                     *monomino_cases());
}

RC_GTEST_PROP(Agreement, monomino_table_matches_the_oracle, ()) {
    assert_table_agreement(built<monomino_game>(), Variant::blocks_fall, *monomino_cases());
}

RC_GTEST_PROP(Agreement, monomino2_table_matches_the_oracle, ()) {
    assert_table_agreement(built<monomino2_game>(), Variant::rows_shift, *monomino_cases());
}

RC_GTEST_PROP(Agreement, monomino2_bitboards_match_the_oracle, ()) {
    assert_agreement(built<monomino2_game>(), monomino_bitboards(Variant::rows_shift),
                     *monomino_cases());
}

RC_GTEST_PROP(Agreement, shark_bitboards_match_the_oracle, ()) {
    assert_agreement(built<shark_game>(), shark_bitboards(), *shark_cases());
}

RC_GTEST_PROP(Invariants, each_holds_in_monomino, ()) {
    const auto input = *monomino_cases();
    assert_invariants(built<monomino_game>(), input, built<monomino_game>().oracle_frames(input));
}

RC_GTEST_PROP(Invariants, each_holds_in_monomino2, ()) {
    const auto input = *monomino_cases();
    assert_invariants(built<monomino2_game>(), input, built<monomino2_game>().oracle_frames(input));
}

RC_GTEST_PROP(Invariants, each_holds_in_shark, ()) {
    const auto input = *shark_cases();
    assert_invariants(built<shark_game>(), input, built<shark_game>().oracle_frames(input));
}

// What RapidCheck shrinks a failure to: the last case that failed.
template <class Case, class Property>
std::optional<Case> counterexample(const rc::Gen<Case>& cases, const Property& property) {
    std::optional<Case> last_failed;
    const bool passed = rc::check([&] {
        const auto earlier = std::exchange(last_failed, *rc::gen::resize(rc::kNominalSize, cases));
        property(*last_failed);
        last_failed = earlier;
    });
    return passed ? std::nullopt : last_failed;
}

TEST(PlantedBug, the_sibling_rule_breaks_agreement_and_shrinks_to_one_block) {
    const auto found = counterexample(monomino_cases(), [](const monomino::Case& input) {
        assert_agreement(built<monomino_game>(), monomino_bitboards(Variant::rows_shift), input);
    });
    ASSERT_TRUE(found);
    EXPECT_EQ(found->blocks.size(), 1U);
}

TEST(PlantedBug, the_sibling_rule_breaks_the_agreement_of_the_table) {
    EXPECT_TRUE(counterexample(monomino_cases(), [](const monomino::Case& input) {
        assert_table_agreement(built<monomino2_game>(), Variant::blocks_fall, input);
    }));
}

TEST(PlantedBug, the_sibling_rule_breaks_an_invariant) {
    EXPECT_TRUE(counterexample(monomino_cases(), [](const monomino::Case& input) {
        assert_invariants(built<monomino_game>(), input,
                          built<monomino2_game>().oracle_frames(input));
    }));
}

TEST(PlantedBug, either_wrong_answer_or_an_extra_frame_breaks_agreement_and_shrinks_to_one_cell) {
    using namespace shark;
    const shark::impl::Bitboard right(lockstep::impl::InstructionSet::portable);
    const std::vector<Engine<Rules>> wrong_engines = {
        {"wrong unobserved", [&](const Case& input) { return right(input) + 1; }, right},
        {"wrong observed", right,
         [&](const Case& input, Trace<Frame>& trace) { return right(input, trace) + 1; }},
        {"plays twice", right, [&](const Case& input, Trace<Frame>& trace) {
             right(input, trace);
             return right(input, trace);
         }}};
    for (const Engine<Rules>& engine : wrong_engines) {
        const auto found = counterexample(shark_cases(), [&](const Case& input) {
            assert_agreement(built<shark_game>(), {engine}, input);
        });
        ASSERT_TRUE(found) << engine.name;
        EXPECT_EQ(found->grid.size(), 1) << engine.name;
    }
}

}  // namespace
}  // namespace lockstep
