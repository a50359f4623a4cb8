#include <lockstep/rules/monomino.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <bit>

namespace lockstep::monomino {
namespace {

const char* name_of(Side side) { return side == green ? "green" : "blue"; }

Block parse_block(Reader& reader) {
    const Block block{static_cast<Shape>(reader.number("a block's type t", 1, 3)),
                      static_cast<std::uint8_t>(reader.number("a block's row x", 0, lanes - 1)),
                      static_cast<std::uint8_t>(reader.number("a block's column y", 0, lanes - 1))};
    if (!fits(block)) [[unlikely]] {
        reader.reject(fmt::format("the block \"{} {} {}\", which sticks out of the red square",
                                  static_cast<int>(block.shape), block.x, block.y),
                      block.shape == Shape::vertical ? "x from 0 to 2 for type 3"
                                                     : "y from 0 to 2 for type 2");
    }
    return block;
}

char glyph_at(const Board& board, int row, int lane) {
    const std::uint32_t cell = cell_bit(row, lane);
    if ((board.links & cell) != 0) return (board.tiles & cell) != 0 ? '<' : '?';
    if (lane > 0 && (board.links & cell >> 1) != 0) return (board.tiles & cell) != 0 ? '>' : '?';
    return (board.tiles & cell) != 0 ? 'o' : '.';
}

// Marks the block that just landed, and keeps rows that were just cleared visible, marked.
Panel draw_board(Side side, const Frame& before, const Frame& after) {
    const Board& was = before.boards[side];
    const Board& is = after.boards[side];
    const bool active = after.side == side;
    const Ink ink = side == green ? Ink::green : Ink::blue;
    Panel panel{name_of(side), lanes, {}, {}};
    for (int row = light_row; row <= floor_row; ++row) {
        panel.row_labels.push_back(std::to_string(row));
        const bool cleared =
            active && after.phase == Phase::cleared && (after.rows >> row & 1) != 0;
        for (int lane = 0; lane < lanes; ++lane) {
            const char glyph = glyph_at(cleared ? was : is, row, lane);
            const bool landed = active && after.phase == Phase::landed &&
                                (is.tiles & ~was.tiles & cell_bit(row, lane)) != 0;
            panel.tiles.push_back({glyph, glyph == '.' ? Ink::faint : ink, cleared || landed});
        }
    }
    return panel;
}

}  // namespace

const std::vector<Block>& placements() {
    static const std::vector<Block> all = [] {
        std::vector<Block> blocks;
        for (const Shape shape : {Shape::single, Shape::horizontal, Shape::vertical}) {
            for (std::uint8_t x = 0; x < lanes; ++x) {
                for (std::uint8_t y = 0; y < lanes; ++y) {
                    if (fits({shape, x, y})) blocks.push_back({shape, x, y});
                }
            }
        }
        return blocks;
    }();
    return all;
}

Case Rules::parse(Reader& reader) {
    const auto count =
        static_cast<std::size_t>(reader.number("the number of blocks N", 1, max_blocks));
    Case input;
    input.blocks.reserve(std::min(count, reader.most_left() / 3));
    while (input.blocks.size() < count) input.blocks.push_back(parse_block(reader));
    return input;
}

std::string Rules::print(const Case& input) {
    std::string text = fmt::format("{}\n", input.blocks.size());
    const std::size_t header = text.size();
    text.resize(header + 6 * input.blocks.size(), ' ');
    char* line = text.data() + header;
    for (const Block block : input.blocks) {
        line[0] = static_cast<char>('0' + static_cast<int>(block.shape));
        line[2] = static_cast<char>('0' + block.x);
        line[4] = static_cast<char>('0' + block.y);
        line[5] = '\n';
        line += 6;
    }
    return text;
}

std::string Rules::print_answer(const Answer& answer) {
    return fmt::format("{}\n{}\n", answer.score, answer.tiles);
}

Answer Rules::answer_at(const Frame& frame) {
    return {frame.score, std::popcount(std::uint64_t{frame.boards[green].tiles} << 32 |
                                       frame.boards[blue].tiles)};
}

std::string Rules::describe(const Frame& frame) {
    const auto in_move = [&](const std::string& when) {
        return fmt::format("block {} on {}, {}", frame.block, name_of(frame.side), when);
    };
    const int rows = std::popcount(frame.rows);
    const std::string some_rows = fmt::format("{} row{}", rows, rows == 1 ? "" : "s");
    switch (frame.phase) {
        case Phase::landed: return in_move("after it lands");
        case Phase::cleared: return in_move("as it clears " + some_rows);
        case Phase::fell: return in_move("after the fall");
        case Phase::finished: break;
    }
    return in_move(rows == 0 ? "at the end of the move" : "after discarding " + some_rows);
}

Picture Rules::draw(const Frame& before, const Frame& after) {
    const Answer answer = answer_at(after);
    return {{draw_board(green, before, after), draw_board(blue, before, after)},
            fmt::format("score {}, tiles {}", answer.score, answer.tiles)};
}

}  // namespace lockstep::monomino
