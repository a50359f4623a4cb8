#include "lockstep/src/render/drawing.hpp"

#include "lockstep/src/support/text.hpp"
#include "lockstep/src/support/unicode.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace lockstep::detail {
namespace {

// The width leaves out colour codes.
struct Line {
    std::string text;
    std::size_t width = 0;
};
using Block = std::vector<Line>;

void add_text(Block& block, std::string_view text) {
    const std::string safe = printable(text);
    for (const std::string_view line : lines_of(safe)) {
        block.push_back({' ' + std::string(line), 1 + width_of(line)});
    }
}

Block beside(const std::vector<Block>& blocks, std::size_t gap) {
    Block all;
    std::size_t column = 0;
    for (const Block& block : blocks) {
        all.resize(std::max(all.size(), block.size()));
        std::size_t widest = 0;
        for (std::size_t i = 0; i < block.size(); ++i) {
            all[i].text.append(column - all[i].width, ' ').append(block[i].text);
            all[i].width = column + block[i].width;
            widest = std::max(widest, block[i].width);
        }
        column += widest + gap;
    }
    return all;
}

std::string glyph_text(const Tile& tile, bool colour) {
    const char glyph = tile.glyph >= ' ' && tile.glyph <= '~' ? tile.glyph : '?';
    if (!colour) return {glyph};
    constexpr std::array<int, 8> codes = {0, 2, 31, 32, 33, 34, 35, 36};
    return fmt::format("\x1b[{}{}m{}\x1b[0m", codes.at(static_cast<std::size_t>(tile.ink)),
                       tile.marked ? ";7" : "", glyph);
}

// Brackets take the place of the spaces around a run of marked tiles: "2[1 1]#".
Block draw_panel(const Panel& panel, bool colour) {
    Block labels;
    Block rows;
    add_text(rows, panel.title);
    labels.resize(rows.size());
    for (const std::string& label : panel.row_labels) add_text(labels, label);
    const std::size_t columns = std::max<std::size_t>(panel.columns, 1);
    for (std::size_t start = 0; start < panel.tiles.size(); start += columns) {
        const std::size_t end = std::min(start + columns, panel.tiles.size());
        Line line{"", 2 * (end - start) + 1};
        bool open = false;
        for (std::size_t i = start; i < end; ++i) {
            const Tile& tile = panel.tiles[i];
            line.text += tile.marked == open ? ' ' : open ? ']' : '[';
            line.text += glyph_text(tile, colour);
            open = tile.marked;
        }
        line.text += open ? ']' : ' ';
        rows.push_back(line);
    }
    return beside({labels, rows}, panel.row_labels.empty() ? 0 : 1);
}

Block draw_picture(const TitledPicture& titled, bool colour) {
    Block block;
    add_text(block, titled.title);
    const auto panels =
        mapped(titled.picture.panels, [&](auto& it) { return draw_panel(it, colour); });
    for (Line& line : beside(panels, 1)) block.push_back(std::move(line));
    add_text(block, titled.picture.note);
    return block;
}

}  // namespace

bool is_blank(const Picture& picture) { return picture.panels.empty() && picture.note.empty(); }

void mark_differences(Picture& one, Picture& other) {
    const auto tile_count = [](const Panel& panel) { return panel.tiles.size(); };
    if (!std::ranges::equal(one.panels, other.panels, {}, tile_count, tile_count)) return;
    for (std::size_t panel = 0; panel < one.panels.size(); ++panel) {
        for (std::size_t i = 0; i < one.panels[panel].tiles.size(); ++i) {
            Tile& ours = one.panels[panel].tiles[i];
            Tile& theirs = other.panels[panel].tiles[i];
            // A tile that only one side marks keeps its mark there: it shows what that side did.
            if (ours.marked != theirs.marked) continue;
            ours.marked = theirs.marked = ours.glyph != theirs.glyph;
        }
    }
}

std::string draw(const std::vector<TitledPicture>& pictures, bool colour) {
    const auto blocks = mapped(pictures, [&](auto& it) { return draw_picture(it, colour); });
    std::string text;
    for (const Line& line : beside(blocks, 4)) {
        text.append(line.text, 0, line.text.find_last_not_of(' ') + 1) += '\n';
    }
    return text;
}

}  // namespace lockstep::detail
