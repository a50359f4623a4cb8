#pragma once

#include "impl/shark/direction.hpp"

#include <cstdint>
#include <utility>

namespace lockstep::shark::impl {

// A set of cells of a grid of up to 20×20, in eight words. A word has three fields of 21 bits:
// a row, then a guard bit that catches whatever steps off its side. Rows are dealt out like cards,
// first over the vectors, then over their lanes, then over the fields. With four lanes:
//
//               lane 0      lane 1      lane 2     lane 3
//   vector 0    0  8 16     2 10 18     4 12 -     6 14 -
//   vector 1    1  9 17     3 11 19     5 13 -     7 15 -
//
// So a step south renames one vector and rotates the other, and eight steps are a plain shift.
template <class Isa>
class WidePlane {
public:
    static constexpr int side = 20;

    // As with an int, `Plane{}` is empty and a plain `Plane` is not initialised.
    WidePlane() = default;

    // `row_at(r)` has bit c set for the cell in row r and column c.
    template <class RowAt>
    static WidePlane from_rows(int size, RowAt row_at) {
        WidePlane plane{};
        for (int row = 0; row < size; ++row) {
            plane.vectors_[row % vectors][row % words / vectors] |= std::uint64_t{row_at(row)}
                                                                    << row / words * field;
        }
        return plane;
    }

    std::uint32_t row(int index) const {
        const std::uint64_t word = vectors_[index % vectors][index % words / vectors];
        return word >> index / words * field & first_row;
    }

    friend WidePlane operator&(const WidePlane& a, const WidePlane& b) {
        return build([&](int i) { return a.vectors_[i] & b.vectors_[i]; });
    }
    friend WidePlane operator|(const WidePlane& a, const WidePlane& b) {
        return build([&](int i) { return a.vectors_[i] | b.vectors_[i]; });
    }
    friend WidePlane operator^(const WidePlane& a, const WidePlane& b) {
        return build([&](int i) { return a.vectors_[i] ^ b.vectors_[i]; });
    }
    friend WidePlane operator-(const WidePlane& a, const WidePlane& b) {
        return build([&](int i) { return a.vectors_[i] & ~b.vectors_[i]; });
    }

    bool any() const { return Isa::any(or_vectors()); }

    int count() const {
        return [&]<int... I>(std::integer_sequence<int, I...>) {
            return Isa::count(vectors_[I]...);
        }(each_vector);
    }

    // Some cell of a set that is not empty.
    WidePlane one_cell() const {
        const WidePlane one_row = *this & line<north>(farthest_line<north>());
        return build([&](int i) { return one_row.vectors_[i] & -one_row.vectors_[i]; });
    }

    // Moves every cell. One that leaves the grid may land anywhere, so the caller must mask it.
    template <Direction D, int Distance = 1>
    WidePlane slide() const {
        if constexpr (vertical<D>) {
            return [&]<int... I>(std::integer_sequence<int, I...>) {
                return WidePlane(rows_from<(ascending<D> ? I - Distance : I + Distance)>()...);
            }(each_vector);
        } else {
            return build([&](int i) {
                return ascending<D> ? vectors_[i] << Distance : vectors_[i] >> Distance;
            });
        }
    }

    // Moves every cell by one. One that leaves the grid lands outside it.
    template <Direction D>
    WidePlane step() const {
        return slide<D>();
    }

    // The number of the last row or column, going that way, that holds a cell. There must be one.
    template <Direction D>
    int farthest_line() const {
        const std::uint32_t lines = vertical<D> ? occupied_rows() : occupied_columns();
        return ascending<D> ? 31 - __builtin_clz(lines) : __builtin_ctz(lines);
    }

    // A whole row or column, lying across `D`.
    template <Direction D>
    static WidePlane line(int index) {
        if constexpr (vertical<D>) {
            const std::uint64_t row = first_row << index / words * field;
            const auto word = static_cast<std::uint64_t>(index % words);
            return build([&](int i) {
                // All ones where the word numbers are equal: only then does subtracting 1 borrow.
                return -(((word_numbers(i) ^ word) - 1) >> 63) & row;
            });
        } else {
            return build([&](int) { return Vector{} + (first_column << index); });
        }
    }

private:
    using Vector = typename Isa::Vector;

    static constexpr int words = 8;
    static constexpr int vectors = words / Isa::lanes;
    static constexpr int field = side + 1;
    static constexpr std::uint64_t first_row = (1U << side) - 1;
    static constexpr std::uint64_t first_column = 1 | 1ULL << field | 1ULL << 2 * field;
    static constexpr std::make_integer_sequence<int, vectors> each_vector{};

    template <class... Vectors>
    explicit WidePlane(Vector first, Vectors... rest) : vectors_{first, rest...} {}

    // Unrolled by the language, since the vectors stay in registers only without a loop.
    template <class VectorAt>
    static WidePlane build(VectorAt vector_at) {
        return [&]<int... I>(std::integer_sequence<int, I...>) {
            return WidePlane(vector_at(I)...);
        }(each_vector);
    }

    static Vector word_numbers(int vector) {
        return Isa::lane_numbers() * vectors + static_cast<std::uint64_t>(vector);
    }

    Vector or_vectors() const {
        return [&]<int... I>(std::integer_sequence<int, I...>) {
            return (vectors_[I] | ...);
        }(each_vector);
    }

    // The vector that would be dealt if the deal began at row `First`, which may be negative.
    template <int First>
    Vector rows_from() const {
        constexpr int word = First & (words - 1);
        constexpr int fields = (First - word) / words;
        const Vector source = vectors_[word % vectors];
        if constexpr (word < vectors) {
            return fields_from<fields>(source);
        } else {
            return Isa::template window<word / vectors>(fields_from<fields>(source),
                                                        fields_from<fields + 1>(source));
        }
    }

    template <int First>
    static Vector fields_from(Vector source) {
        if constexpr (First < 0)
            return source << -First * field;
        else
            return source >> First * field;
    }

    std::uint32_t occupied_columns() const {
        const std::uint64_t word = Isa::or_lanes(or_vectors());
        return (word | word >> field | word >> 2 * field) & first_row;
    }

    // Adding a full row carries into the guard bit unless the row is empty. With rows of 4 bits:
    //   rows          0 0100   0 0000
    //   + full rows   1 0011   0 1111
    // Each word then moves its guard bits to its own place in the fields.
    std::uint32_t occupied_rows() const {
        const WidePlane flags = build([&](int i) {
            const Vector guards = (vectors_[i] + first_row * first_column) & first_column << side;
            return guards >> (side - word_numbers(i));
        });
        const std::uint64_t word = Isa::or_lanes(flags.or_vectors());
        return (word | word >> field << words | word >> 2 * field << 2 * words) & first_row;
    }

    // Not a std::array: a template argument would lose its vector attribute.
    Vector vectors_[std::size_t{vectors}];  // NOLINT(modernize-avoid-c-arrays)
};

}  // namespace lockstep::shark::impl
