#include <lockstep/rules/shark.hpp>

#include <fmt/format.h>

#include <cstring>

namespace lockstep::shark {
namespace {

Tile tile_for(Cell cell) {
    constexpr std::array<Ink, max_colours> inks = {Ink::red, Ink::green, Ink::yellow, Ink::blue,
                                                   Ink::cyan};
    if (cell == empty) return {'.', Ink::faint};
    if (cell == black) return {'#', Ink::plain};
    if (cell == rainbow) return {'0', Ink::magenta};
    if (cell < 1 || cell > max_colours) return {'?', Ink::plain};
    return {static_cast<char>('0' + cell), inks[static_cast<std::size_t>(cell - 1)]};
}

}  // namespace

bool Grid::operator==(const Grid& other) const {
    return size_ == other.size_ && std::memcmp(cells_.data(), other.cells_.data(), storage) == 0;
}

Case Rules::parse(Reader& reader) {
    const int size = reader.number("the grid's size N", 1, max_size);
    Case input{Grid(size), reader.number("the number of colours M", 1, max_colours)};
    const int colours = input.colours;
    for (int row = 0; row < size; ++row) {
        for (int column = 0; column < size; ++column) {
            input.grid[row][column] = static_cast<Cell>(
                reader.number("a cell: black, rainbow or a colour up to M", black, colours));
        }
    }
    return input;
}

std::string Rules::print(const Case& input) {
    const int size = input.grid.size();
    std::string text = fmt::format("{} {}\n", size, input.colours);
    std::size_t length = text.size();
    text.resize(length + static_cast<std::size_t>(3 * size * size));
    char* const out = text.data();
    for (int row = 0; row < size; ++row) {
        for (int column = 0; column < size; ++column) {
            // Campaigns print every case for the digest, so the sign is kept or overwritten
            // without a branch.
            const Cell cell = input.grid[row][column];
            out[length] = '-';
            length += cell < 0 ? 1 : 0;
            out[length++] = static_cast<char>('0' + std::abs(cell));
            out[length++] = ' ';
        }
        out[length - 1] = '\n';
    }
    text.resize(length);
    return text;
}

std::string Rules::describe(const Frame& frame) {
    switch (frame.phase) {
        case Phase::removed: return fmt::format("round {}, after the removal", frame.round);
        case Phase::fell: return fmt::format("round {}, after the first gravity", frame.round);
        case Phase::turned: return fmt::format("round {}, after the turn", frame.round);
        case Phase::fell_again:
            return fmt::format("round {}, after the second gravity", frame.round);
        case Phase::ended:
            return fmt::format("the end, after {} round{}", frame.round,
                               frame.round == 1 ? "" : "s");
        case Phase::started: break;
    }
    return "the start";
}

Picture Rules::draw(const Frame& before, const Frame& after) {
    const int size = after.grid.size();
    Panel panel{"", static_cast<std::size_t>(size), {}, {}};
    for (int row = 0; row < size; ++row) {
        for (int column = 0; column < size; ++column) {
            const Cell was = before.grid[row][column];
            const Cell is = after.grid[row][column];
            // The group just removed stays visible, marked.
            const bool removed = after.phase == Phase::removed && is == empty && was != empty;
            panel.tiles.push_back(tile_for(removed ? was : is));
            panel.tiles.back().marked = removed;
        }
    }
    return {{panel}, fmt::format("score {}", after.score)};
}

}  // namespace lockstep::shark
