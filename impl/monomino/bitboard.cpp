#include "impl/monomino/bitboard.hpp"

#include "impl/monomino/bits.hpp"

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

template <Variant Rule, class Observer>
[[gnu::flatten]] void apply(Boards& boards, Block block, Observer& observe) {
    ++boards.blocks;
    const auto play_on = [&](Side side) {
        play<Rule>(boards.words[side], boards.score, pieces<Rule>[index_of(block)][side],
                   [&](Event event) {
                       observe([&] {
                           return Frame{{view(boards.words[green]), view(boards.words[blue])},
                                        boards.blocks,
                                        boards.score,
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
[[gnu::flatten]] Answer solve(const Case& input) {
    Boards boards;
    const Unobserved nobody;
    for (const Block block : input.blocks) apply<Rule>(boards, block, nobody);
    return boards.answer();
}

// The back ends are the same source, flattened into functions with different targets. Nothing built
// for the newer instructions has a symbol that the linker could hand to portable code.
// Clang flattens only one level, so the functions above are marked too.
template <Variant Rule>
struct Portable {
    [[gnu::flatten]] static Answer solve(const Case& input) { return impl::solve<Rule>(input); }
    [[gnu::flatten]] static void apply(Boards& boards, Block block, Trace<Frame>& trace) {
        impl::apply<Rule>(boards, block, trace);
    }
};

#if LOCKSTEP_HAS_AVX2
template <Variant Rule>
struct Avx2 {
    [[gnu::flatten, gnu::target("avx2,bmi,bmi2,popcnt")]] static Answer solve(const Case& input) {
        return impl::solve<Rule>(input);
    }
    [[gnu::flatten, gnu::target("avx2,bmi,bmi2,popcnt")]] static void apply(Boards& boards,
                                                                            Block block,
                                                                            Trace<Frame>& trace) {
        impl::apply<Rule>(boards, block, trace);
    }
};
#endif

template <template <Variant> class Target>
BackEnd back_end(Variant variant) {
    using Falling = Target<Variant::blocks_fall>;
    using Shifting = Target<Variant::rows_shift>;
    return variant == Variant::blocks_fall ? BackEnd{Falling::solve, Falling::apply}
                                           : BackEnd{Shifting::solve, Shifting::apply};
}

}  // namespace

Answer Boards::answer() const {
    return {score, std::popcount(Word{tiles_of(words[green])} << 32 | tiles_of(words[blue]))};
}

BackEnd portable_back_end(Variant variant) { return back_end<Portable>(variant); }

#if LOCKSTEP_HAS_AVX2
BackEnd avx2_back_end(Variant variant) { return back_end<Avx2>(variant); }
#endif

}  // namespace lockstep::monomino::impl
