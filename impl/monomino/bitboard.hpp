#pragma once

#include <lockstep/observer.hpp>
#include <lockstep/rules/monomino.hpp>

#include <array>
#include <cstddef>
#include <cstdint>

namespace lockstep::monomino::impl {

struct Boards {
    std::array<std::uint64_t, 2> words{};
    int blocks = 0;
    int score = 0;

    Answer answer() const;
};

// One game compiled for one instruction set.
struct BackEnd {
    Answer (*solve)(const Case&);
    void (*apply)(Boards&, Block, Trace<Frame>&);
};

BackEnd portable_back_end(Variant variant);
#if LOCKSTEP_HAS_AVX2
BackEnd avx2_back_end(Variant variant);
#endif

class Bitboard {
public:
    explicit Bitboard(BackEnd back_end) : back_end_(back_end) {}

    Answer solve(const Case& input) const { return back_end_.solve(input); }
    void apply(Block block, Trace<Frame>& trace) { back_end_.apply(boards_, block, trace); }
    Answer answer() const { return boards_.answer(); }
    std::uint64_t key(std::size_t side) const { return boards_.words[side]; }

private:
    BackEnd back_end_;
    Boards boards_;
};

}  // namespace lockstep::monomino::impl
