#pragma once

#include <lockstep/observer.hpp>
#include <lockstep/rules/monomino.hpp>

#include "impl/instruction_sets.hpp"
#include "impl/monomino/game_state.hpp"

#include <cstddef>
#include <cstdint>

namespace lockstep::monomino::impl {

// One game compiled for one instruction set.
struct BackEnd {
    Answer (*solve)(const Case&);
    void (*apply)(GameState&, Block, int number, Trace<Frame>&);
    // What `solve` plays long games with: see back_ends.hpp.
    std::size_t lanes;
    void (*play_in_lanes)(const Block*, std::size_t stride, std::size_t count, GameState*);
};

// It may play only if the set is available.
BackEnd back_end(lockstep::impl::InstructionSet set, Variant variant);

class Bitboard {
public:
    explicit Bitboard(BackEnd back_end) : back_end_(back_end) {}

    Answer solve(const Case& input) const { return back_end_.solve(input); }
    void apply(Block block, Trace<Frame>& trace) {
        back_end_.apply(game_, block, ++blocks_, trace);
    }
    Answer answer() const;
    std::uint64_t key(std::size_t side) const { return game_.boards[side]; }

private:
    BackEnd back_end_;
    GameState game_;
    int blocks_ = 0;
};

}  // namespace lockstep::monomino::impl
