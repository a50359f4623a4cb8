#include "lockstep/src/render/reports/frames_text.hpp"

#include "lockstep/src/render/drawing.hpp"

#include <algorithm>

namespace lockstep::detail {
namespace {

constexpr std::size_t page_width = 100;
constexpr std::size_t frame_gap = 4;

// Always two lines, so that the pictures beneath line up: "round 2," and "after the turn".
TitledPicture captioned(const Scene& scene) {
    std::string title = scene.caption;
    const std::size_t comma = title.find(", ");
    if (comma == std::string::npos) return {'\n' + title, scene.picture};
    title[comma + 1] = '\n';
    return {title, scene.picture};
}

std::size_t width_of(const TitledPicture& picture) {
    const std::string text = draw({picture}, false);
    std::size_t widest = 0;
    for (std::size_t start = 0, end = 0; start < text.size(); start = end + 1) {
        end = text.find('\n', start);
        widest = std::max(widest, end - start);
    }
    return widest + 1;
}

bool shows_news(const Picture& before, const Picture& after) {
    const auto same_panel = [](const Panel& one, const Panel& other) {
        return std::ranges::equal(one.tiles, other.tiles, [](const Tile& was, const Tile& is) {
            return was.glyph == is.glyph && !is.marked;
        });
    };
    return before.note != after.note ||
           !std::ranges::equal(before.panels, after.panels, same_panel);
}

}  // namespace

std::string storyboard(std::span<const Scene> scenes, bool colour) {
    std::string text;
    std::vector<TitledPicture> row;
    std::size_t used = 0;
    for (const Scene& scene : scenes) {
        TitledPicture picture = captioned(scene);
        const std::size_t width = width_of(picture);
        if (!row.empty() && used + width > page_width) {
            text += draw(row, colour) + '\n';
            row.clear();
            used = 0;
        }
        row.push_back(std::move(picture));
        used += width + frame_gap;
    }
    return text + draw(row, colour);
}

std::vector<Scene> without_repeats(std::span<const Scene> scenes) {
    std::vector<Scene> kept;
    for (const Scene& scene : scenes) {
        if (kept.empty() || shows_news(kept.back().picture, scene.picture)) kept.push_back(scene);
    }
    return kept;
}

}  // namespace lockstep::detail
