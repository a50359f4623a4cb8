#include "impl/monomino/bitboard.hpp"

#include "impl/monomino/back_ends.hpp"
#include "impl/monomino/bits.hpp"
#include "impl/monomino/stretches.hpp"

namespace lockstep::monomino::impl {
namespace {

// From one bit a nibble to one bit a row, numbered as in the rules. Multiplying by 0x49 adds copies
// shifted by 0, 3 and 6, which gathers the bits of three nibbles in bits 6 to 8.
std::uint16_t row_numbers(Bits rows) {
    const Bits low = (rows & 0x000111) * 0x49 >> 6 & 7;
    const Bits high = (rows >> 12) * 0x49 >> 6 & 7;
    return static_cast<std::uint16_t>((high << 3 | low) << light_row);
}

Board view(Word board) { return {tiles_of(board), links_of(board)}; }

Answer answer_of(const GameState& game) {
    const Word tiles = Word{tiles_of(game.boards[green])} << 32 | tiles_of(game.boards[blue]);
    return {game.score, std::popcount(tiles)};
}

template <Variant Rule, class Observer>
[[gnu::flatten]] void apply(GameState& game, Block block, int number, Observer& observe) {
    const auto play_on = [&](Side side) {
        play<Rule>(game.boards[side], game.score, pieces<Rule>[index_of(block)][side],
                   [&](Event event) {
                       observe([&] {
                           return Frame{{view(game.boards[green]), view(game.boards[blue])},
                                        number,
                                        game.score,
                                        row_numbers(event.rows),
                                        side,
                                        event.phase};
                       });
                   });
    };
    play_on(green);
    play_on(blue);
}

template <Variant Rule>
constexpr auto apply_unobserved = [](GameState& game, Block block) {
    const Unobserved nobody;
    apply<Rule>(game, block, 0, nobody);
};

// Apart, so that a short game does not pay for its stack frame.
template <class Isa, Variant Rule>
[[gnu::noinline, gnu::flatten]] Answer solve_in_lanes(const Case& input) {
    return answer_of(play_in_stretches<lane_count<Isa>>(input.blocks, apply_unobserved<Rule>,
                                                        InLanes<Isa, Rule>::play));
}

template <class Isa, Variant Rule>
[[gnu::flatten]] Answer solve(const Case& input) {
    // Four lanes are only a little faster than one word, and take longer to repay the warm-up.
    constexpr std::size_t shortest = lane_count<Isa> > 4 ? long_game : 5 * long_game;
    if (input.blocks.size() >= shortest) return solve_in_lanes<Isa, Rule>(input);
    return answer_of(play_in_order(GameState(), input.blocks, apply_unobserved<Rule>));
}

// Code on single words uses the standard library, so it cannot go in a back end's own file. It is
// flattened into functions with different targets, which leaves no symbol for the linker to share.
// Clang flattens only one level, so the functions above are marked too.
template <class Isa, Variant Rule>
struct Flattened {
    [[gnu::flatten]] static Answer solve(const Case& input) {
        return impl::solve<Isa, Rule>(input);
    }
    [[gnu::flatten]] static void apply(GameState& game, Block block, int number,
                                       Trace<Frame>& trace) {
        impl::apply<Rule>(game, block, number, trace);
    }
};

#if LOCKSTEP_X86
template <class Isa, Variant Rule>
    requires(!std::is_same_v<Isa, lockstep::impl::Portable>)
struct Flattened<Isa, Rule> {
    [[gnu::flatten, gnu::target("avx2,bmi,bmi2,popcnt")]] static Answer solve(const Case& input) {
        return impl::solve<Isa, Rule>(input);
    }
    [[gnu::flatten, gnu::target("avx2,bmi,bmi2,popcnt")]] static void apply(GameState& game,
                                                                            Block block, int number,
                                                                            Trace<Frame>& trace) {
        impl::apply<Rule>(game, block, number, trace);
    }
};
#endif

template <class Isa, Variant Rule>
constexpr BackEnd built = {Flattened<Isa, Rule>::solve, Flattened<Isa, Rule>::apply,
                           lane_count<Isa>, InLanes<Isa, Rule>::play};

}  // namespace

BackEnd back_end(lockstep::impl::InstructionSet set, Variant variant) {
    return with_layer(set, [&]<class Isa>(std::type_identity<Isa>) {
        return variant == Variant::blocks_fall ? built<Isa, Variant::blocks_fall>
                                               : built<Isa, Variant::rows_shift>;
    });
}

Answer Bitboard::answer() const { return answer_of(game_); }

}  // namespace lockstep::monomino::impl
