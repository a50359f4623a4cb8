#pragma once

#include <lockstep/picture.hpp>
#include <lockstep/reader.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

// Monominodomino (problem 19235) and its sibling (20061): their types and text forms.
// docs/rules.md has the rules.

namespace lockstep::monomino {

// What happens after rows vanish: the one rule in which the two games differ.
enum class Variant : std::uint8_t {
    blocks_fall,  // monomino
    rows_shift,   // monomino2
};

inline constexpr int puzzle_blocks = 10'000;  // the puzzle's limit, to which generators keep
inline constexpr int max_blocks = 1'000'000;  // the most that a file may hold

inline constexpr int lanes = 4;
inline constexpr int light_row = 4;  // the first row of the light zone
inline constexpr int main_row = 6;   // the first row of the main zone
inline constexpr int floor_row = 9;

enum class Shape : std::uint8_t { single = 1, horizontal = 2, vertical = 3 };

// One line `t x y` of the input: x is a row of the red square, y a column.
struct Block {
    Shape shape = Shape::single;
    std::uint8_t x = 0;
    std::uint8_t y = 0;
    bool operator==(const Block&) const = default;
};

constexpr bool fits(Block block) {
    return block.x + (block.shape == Shape::vertical ? 1 : 0) < lanes &&
           block.y + (block.shape == Shape::horizontal ? 1 : 0) < lanes;
}

// The 40 blocks that fit in the red square, simplest first.
const std::vector<Block>& placements();

struct Case {
    std::vector<Block> blocks;
    bool operator==(const Case&) const = default;
};

struct Answer {
    int score = 0;
    int tiles = 0;
    bool operator==(const Answer&) const = default;
};

enum Side : std::uint8_t { green, blue };
inline constexpr std::array<Side, 2> sides = {green, blue};

// The bit of a Board's masks that stands for a cell, in rows 4 to 9.
constexpr std::uint32_t cell_bit(int row, int lane) {
    return std::uint32_t{1} << ((row - light_row) * lanes + lane);
}

struct Board {
    std::uint32_t tiles = 0;
    std::uint32_t links = 0;  // the half of each flat domino in the lower lane; none in monomino2
    bool operator==(const Board&) const = default;
};

// Each block is played on green, then on blue. A board reports `landed`, then `cleared` and `fell`
// for each wave, then `finished` once the light zone has been dealt with.
enum class Phase : std::uint8_t { landed, cleared, fell, finished };

struct Frame {
    std::array<Board, 2> boards{};
    int block = 0;  // from 1
    int score = 0;
    std::uint16_t rows = 0;  // bit r is set if row r was just cleared or discarded
    Side side = blue;
    Phase phase = Phase::finished;
    bool operator==(const Frame&) const = default;
};

struct Rules {
    using Case = monomino::Case;
    using Answer = monomino::Answer;
    using Frame = monomino::Frame;
    using Move = Block;
    static constexpr const char* move_name = "block";

    static Case parse(Reader& reader);
    static std::string print(const Case& input);
    static std::string print_answer(const Answer& answer);

    static std::span<const Block> moves(const Case& input) { return input.blocks; }
    static Case case_of(std::vector<Block> blocks) { return {std::move(blocks)}; }

    static bool ends_step(const Frame& frame) {
        return frame.side == blue && frame.phase == Phase::finished;
    }
    static Answer answer_at(const Frame& frame);
    static std::string describe(const Frame& frame);
    static Picture draw(const Frame& before, const Frame& after);
};

}  // namespace lockstep::monomino
