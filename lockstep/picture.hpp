#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

namespace lockstep {

enum class Ink : std::uint8_t { plain, faint, red, green, yellow, blue, magenta, cyan };

// The glyph alone must tell tiles apart: ink is lost in a pipe.
struct Tile {
    char glyph = '.';
    Ink ink = Ink::plain;
    bool marked = false;  // took part in what just happened, such as the group removed
};

struct Panel {
    std::string title;
    std::size_t columns = 1;
    std::vector<Tile> tiles;              // row by row
    std::vector<std::string> row_labels;  // empty, or one for each row
};

// What a Frame looks like, in a terminal and on a page.
struct Picture {
    std::vector<Panel> panels;
    std::string note;  // such as the score
};

}  // namespace lockstep
