#include "impl/shark/bitboard.hpp"

namespace lockstep::shark::impl {
namespace {

Input plain(const Case& input) { return {input.grid[0], input.grid.size(), input.colours}; }

}  // namespace

Bitboard::Bitboard(lockstep::impl::InstructionSet set) {
    with_layer(set, [&]<class Isa>(std::type_identity<Isa>) {
        solve_ = BackEnd<Isa>::solve;
        play_ = BackEnd<Isa>::play;
    });
}

Answer Bitboard::operator()(const Case& input, Unobserved /*nobody*/) const {
    return solve_(plain(input));
}

Answer Bitboard::operator()(const Case& input, Trace<Frame>& trace) const {
    return play_(plain(input), trace);
}

}  // namespace lockstep::shark::impl
