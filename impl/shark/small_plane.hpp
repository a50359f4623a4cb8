#pragma once

#include "impl/shark/direction.hpp"

#include <cstdint>

namespace lockstep::shark::impl {

// A set of cells of a grid of up to 8×8, in one word: row r is byte r, and column c its bit c.
// It has the same operations as VectorPlane, where they are described.
template <class Isa>
class SmallPlane {
public:
    static constexpr int side = 8;

    SmallPlane() = default;

    template <class RowAt>
    static SmallPlane from_rows(int size, RowAt row_at) {
        std::uint64_t bits = 0;
        for (int row = 0; row < size; ++row) bits |= std::uint64_t{row_at(row)} << row * side;
        return SmallPlane(bits);
    }

    std::uint32_t row(int index) const { return bits_ >> index * side & first_row; }

    friend SmallPlane operator&(SmallPlane a, SmallPlane b) {
        return SmallPlane(a.bits_ & b.bits_);
    }
    friend SmallPlane operator|(SmallPlane a, SmallPlane b) {
        return SmallPlane(a.bits_ | b.bits_);
    }
    friend SmallPlane operator^(SmallPlane a, SmallPlane b) {
        return SmallPlane(a.bits_ ^ b.bits_);
    }
    friend SmallPlane operator-(SmallPlane a, SmallPlane b) {
        return SmallPlane(a.bits_ & ~b.bits_);
    }

    bool any() const { return bits_ != 0; }
    int count() const { return Isa::count(bits_); }
    SmallPlane one_cell() const { return SmallPlane(bits_ & -bits_); }

    template <Direction D, int Distance = 1>
    SmallPlane slide() const {
        constexpr int bits = vertical<D> ? Distance * side : Distance;
        return SmallPlane(ascending<D> ? bits_ << bits : bits_ >> bits);
    }

    template <Direction D>
    SmallPlane step() const {
        constexpr std::uint64_t wrapped = D == east ? first_column : D == west ? last_column : 0;
        return slide<D>() - SmallPlane(wrapped);
    }

    template <Direction D>
    int farthest_line() const {
        if constexpr (vertical<D>) {
            return (ascending<D> ? 63 - __builtin_clzll(bits_) : __builtin_ctzll(bits_)) / side;
        } else {
            std::uint64_t folded = bits_ | bits_ >> 32;
            folded |= folded >> 16;
            folded = (folded | folded >> 8) & first_row;
            return ascending<D> ? 63 - __builtin_clzll(folded) : __builtin_ctzll(folded);
        }
    }

    template <Direction D>
    static SmallPlane line(int index) {
        return SmallPlane(vertical<D> ? first_row << index * side : first_column << index);
    }

private:
    static constexpr std::uint64_t first_row = 0xff;
    static constexpr std::uint64_t first_column = 0x0101'0101'0101'0101;
    static constexpr std::uint64_t last_column = first_column << (side - 1);

    explicit SmallPlane(std::uint64_t bits) : bits_(bits) {}

    std::uint64_t bits_;
};

}  // namespace lockstep::shark::impl
