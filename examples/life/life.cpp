// Conway's Life on 8×8, with dead cells beyond the edge: one word against an array.

#include <lockstep/game.hpp>
#include <lockstep/programs.hpp>

namespace {

using namespace lockstep;
using Board = std::uint64_t;  // cell (row, column) is bit 8 × row + column
constexpr std::size_t side = 8;

struct Life {
    struct Case {
        int generations = 1;
        shrink::Rows<int> cells{side, std::vector<int>(side)};
    };
    using Answer = Board;

    static Case parse(Reader& reader) {
        Case input{reader.number("the number of generations", 1, 1000)};
        for (auto& row : input.cells) {
            for (int& cell : row) cell = reader.number("a cell", 0, 1);
        }
        return input;
    }

    static std::string print(const Case& input) {
        std::string text = std::to_string(input.generations) + '\n';
        for (const auto& row : input.cells) {
            for (const int cell : row) text += cell == 0 ? "0 " : "1 ";
            text.back() = '\n';
        }
        return text;
    }

    static Picture draw(Board /*before*/, Board after) {
        Panel panel{"", side, {}, {}};
        for (std::size_t i = 0; i < 64; ++i) panel.tiles.push_back({after >> i & 1 ? '#' : '.'});
        return {{panel}, ""};
    }
};

Board packed(const shrink::Rows<int>& cells) {
    Board board = 0;
    for (std::size_t i = 0; i < 64; ++i) board |= static_cast<Board>(cells[i / 8][i % 8]) << i;
    return board;
}

const auto oracle = [](const Life::Case& input, auto& observe) {
    auto cells = input.cells;
    auto next = cells;
    for (int generation = 0; generation < input.generations; ++generation) {
        for (std::size_t row = 0; row < side; ++row) {
            for (std::size_t column = 0; column < side; ++column) {
                int neighbours = -cells[row][column];
                for (const std::size_t r : {row - 1, row, row + 1}) {
                    for (const std::size_t c : {column - 1, column, column + 1}) {
                        if (r < side && c < side) neighbours += cells[r][c];
                    }
                }
                next[row][column] = neighbours == 3 || (neighbours == 2 && cells[row][column] == 1);
            }
        }
        cells.swap(next);
        observe([&] { return packed(cells); });
    }
    return packed(cells);
};

// `edge` is column 0, into which a shift must not wrap.
auto bitboard(Board edge) {
    return [edge](const Life::Case& input, auto& observe) {
        Board board = packed(input.cells);
        for (int generation = 0; generation < input.generations; ++generation) {
            const Board west = board << 1 & ~edge;
            const Board east = (board & ~edge) >> 1;
            std::array<Board, 5> at_least{~Board{0}};  // cells with that many neighbours
            for (const Board near :
                 {west, east, board << 8, board >> 8, west << 8, west >> 8, east << 8, east >> 8}) {
                for (std::size_t n = 4; n > 0; --n) at_least[n] |= at_least[n - 1] & near;
            }
            board = (at_least[3] | (at_least[2] & board)) & ~at_least[4];
            observe([&] { return board; });
        }
        return board;
    };
}

Life::Case soup(Random& random) {
    Life::Case input{random.size(1, 100)};
    const int density = random.between(1, 9);
    for (auto& row : input.cells) {
        for (int& cell : row) cell = random.between(0, 9) < density ? 1 : 0;
    }
    return input;
}

Candidates<Life::Case> fewer_generations(const Life::Case& input) {
    return shrink::towards(input.generations, 1).map([=](int fewer) {
        return Life::Case{fewer, input.cells};
    });
}

Candidates<Life::Case> fewer_cells(const Life::Case& input) {
    return shrink::each_cell(input.cells, [](int cell) { return shrink::towards(cell); })
        .map([=](shrink::Rows<int> cells) {
            return Life::Case{input.generations, std::move(cells)};
        });
}

}  // namespace

Games lockstep::user_games() {
    Game<Life> game("life", oracle);
    game.engine("bitboard", bitboard(0x0101010101010101))
        .generator("soup", soup)
        .shrinker(fewer_generations)
        .shrinker(fewer_cells)
        .mutant("wraps", "the mask misses the last row", bitboard(0x0001010101010101));
    return {game};
}
