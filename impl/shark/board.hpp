#pragma once

#include "impl/shark/back_ends.hpp"
#include "impl/shark/direction.hpp"

#include <cstdint>
#include <cstring>

namespace lockstep::shark::impl {

// The grid as three planes, which hold the binary digits of each cell's value plus 2:
//
//           empty  black  rainbow  colours 1 to 5
//   fours     0      0       0       0 1 1 1 1
//   twos      0      0       1       1 0 0 1 1
//   ones      0      1       0       1 0 1 0 1
template <class Plane>
struct Board {
    Plane ones;
    Plane twos;
    Plane fours;

    static Board load(const Input& input) {
        return {load_digit(input, 0), load_digit(input, 1), load_digit(input, 2)};
    }

    // The cells that fall: rainbows and colours.
    Plane blocks() const { return twos | fours; }
    Plane blacks() const { return ones - blocks(); }
    Plane rainbows() const { return twos - (ones | fours); }
    Plane coloured() const { return fours | (ones & twos); }

    Plane cells_of(int colour) const {
        const int code = colour - empty;
        const Plane high = (code & 4) != 0 ? fours : twos - fours;
        const Plane middle = (code & 2) != 0 ? high & twos : high - twos;
        return (code & 1) != 0 ? middle & ones : middle - ones;
    }

    // The coloured cells whose neighbour towards `D` has the same colour.
    template <Direction D>
    Plane same_as_neighbour() const {
        const auto differs = [](const Plane& digit) {
            return digit ^ digit.template step<opposite<D>>();
        };
        return coloured() - (differs(ones) | differs(twos) | differs(fours));
    }

    void remove(const Plane& cells) { *this = {ones - cells, twos - cells, fours - cells}; }

    // The cells must land on empty ones, or on ones that they leave.
    template <Direction D, int Distance>
    void move(const Plane& cells) {
        const auto moved = [&](const Plane& digit) {
            return (digit - cells) | (digit & cells).template slide<D, Distance>();
        };
        *this = {moved(ones), moved(twos), moved(fours)};
    }

private:
    static Plane load_digit(const Input& input, int digit) {
        return Plane::from_rows(input.size, [&](int row) {
            std::uint32_t bits = 0;
            for (int column = 0; column < Plane::side; column += 8) {
                bits |= digits_of_eight(&input.cells[row * max_size + column], digit) << column;
            }
            return bits & ((1U << Plane::side) - 1);
        });
    }

    // One digit from each of eight cells. The product adds copies of the word, shifted so that the
    // bit of byte i lands on bit 56 + i, and no two bits meet.
    static std::uint32_t digits_of_eight(const Cell* cells, int digit) {
        constexpr std::uint64_t each_byte = 0x0101'0101'0101'0101;
        std::uint64_t bytes = 0;
        std::memcpy(&bytes, cells, sizeof bytes);
        const std::uint64_t codes = (bytes & 7 * each_byte) + 2 * each_byte;
        return static_cast<std::uint32_t>((codes >> digit & each_byte) * 0x0102'0408'1020'4080 >>
                                          56);
    }
};

}  // namespace lockstep::shark::impl
