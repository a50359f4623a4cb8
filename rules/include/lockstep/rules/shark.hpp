#pragma once

#include <lockstep/picture.hpp>
#include <lockstep/reader.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>

// Shark Middle School (problem 21609): its types and text forms. docs/rules.md has the rules.

namespace lockstep::shark {

inline constexpr int max_size = 20;
inline constexpr int max_colours = 5;

// As in the input: one of these, or a colour from 1.
using Cell = std::int8_t;
inline constexpr Cell empty = -2;  // never in an input
inline constexpr Cell black = -1;
inline constexpr Cell rainbow = 0;

struct Position {
    int row;
    int column;
    auto operator<=>(const Position&) const = default;
};

// A square of cells. Rows lie `max_size` cells apart, and everything outside the square is empty,
// so whole rows can be read with vector loads.
class Grid {
public:
    static constexpr std::size_t storage = 416;  // 20 × 20, rounded up to whole 32-byte vectors

    Grid() : Grid(0) {}
    explicit Grid(int size) : size_(size) { cells_.fill(empty); }

    int size() const { return size_; }
    bool contains(Position at) const {
        return at.row >= 0 && at.row < size_ && at.column >= 0 && at.column < size_;
    }

    Cell* operator[](int row) { return cells_.data() + std::ptrdiff_t{row} * max_size; }
    const Cell* operator[](int row) const { return cells_.data() + std::ptrdiff_t{row} * max_size; }
    Cell& operator[](Position at) { return (*this)[at.row][at.column]; }
    Cell operator[](Position at) const { return (*this)[at.row][at.column]; }

    bool operator==(const Grid& other) const;

private:
    std::array<Cell, storage> cells_{};
    int size_;
};

struct Case {
    Grid grid;
    int colours = 1;
    bool operator==(const Case&) const = default;
};

using Answer = int;  // the score

// Each round reports the first four in order. `ended` follows the last round, once.
enum class Phase : std::uint8_t { removed, fell, turned, fell_again, ended, started };

struct Frame {
    Grid grid;      // as a player sees it, with gravity pointing down
    int round = 0;  // from 1; at the end, the number of rounds played
    int score = 0;
    Phase phase = Phase::started;
    bool operator==(const Frame&) const = default;
};

struct Rules {
    using Case = shark::Case;
    using Answer = shark::Answer;
    using Frame = shark::Frame;

    static Case parse(Reader& reader);
    static std::string print(const Case& input);
    static int size(const Case& input) { return input.grid.size(); }

    static Frame start(const Case& input) { return {input.grid}; }
    static bool ends_step(const Frame& frame) { return frame.phase == Phase::fell_again; }
    static std::string describe(const Frame& frame);
    static Picture draw(const Frame& before, const Frame& after);
};

}  // namespace lockstep::shark
