#pragma once

#include <lockstep/rules/monomino.hpp>

#include "impl/instruction_sets.hpp"
#include "impl/monomino/game_state.hpp"

#include <cstddef>

// The border between ordinary code and the back ends. impl/instruction_sets.hpp has its rules.

namespace lockstep::monomino::impl {

template <class Isa>
inline constexpr std::size_t lane_count = 4;
template <>
inline constexpr std::size_t lane_count<lockstep::impl::Avx2> = 8;
template <>
inline constexpr std::size_t lane_count<lockstep::impl::Avx512> = 16;

// Plays one stretch in each 32-bit lane of a vector, as stretches.hpp asks of `side_by_side`.
template <class Isa, Variant Rule>
struct InLanes {
    static void play(const Block* first, std::size_t stride, std::size_t count, GameState* states);
};

}  // namespace lockstep::monomino::impl
