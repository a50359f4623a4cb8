#include "lockstep/src/render/reports/playback.hpp"

#include "lockstep/src/render/drawing.hpp"
#include "lockstep/src/support/text.hpp"
#include "lockstep/src/support/unicode.hpp"

#include <fmt/format.h>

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

std::size_t drawn_width(const TitledPicture& picture) {
    const std::string text = draw({picture}, false);
    std::size_t widest = 0;
    for (const std::string_view line : lines_of(text)) widest = std::max(widest, width_of(line));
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

std::string answer_line(const Play& play) {
    std::string answer = play.answer;
    std::ranges::replace(answer, '\n', ' ');
    answer.erase(answer.find_last_not_of(' ') + 1);
    return fmt::format("{} {}{}\n", play.engine, play.died ? "" : "answers ", answer);
}

std::string side_by_side(const Playback& playback, std::size_t index, bool colour) {
    Scene ours = playback.oracle.scene(index);
    Scene theirs = playback.other->scene(index);
    const bool differs = playback.differs_at(index);
    if (differs) mark_differences(ours.picture, theirs.picture);
    const std::string own_caption = theirs.caption == ours.caption ? "" : ": " + theirs.caption;
    return fmt::format("frame {}: {}{}\n{}\n", index, printable(ours.caption),
                       differs ? "  ** DIFFERENT **" : "",
                       draw({{playback.oracle.engine, ours.picture},
                             {playback.other->engine + own_caption, theirs.picture}},
                            colour));
}

}  // namespace

std::string playback_summary(const Playback& playback) {
    const auto& [oracle, other, first_difference, differs_at] = playback;
    std::string text = answer_line(oracle) + (other ? answer_line(*other) : "");
    if (other && !other->died && !differs_at && oracle.length > 1) {
        text += other->engine + " reports no frames, so only the oracle is drawn\n";
    }
    if (const auto index = first_difference) {
        text += fmt::format("they first differ in frame {}: {}\n", *index,
                            (*index < oracle.length ? oracle : *other).scene(*index).caption);
    } else if (differs_at) {
        text += fmt::format("they agree in frames 0 to {}\n", playback.length() - 1);
    }
    return printable(text);
}

std::string playback_text(const Playback& playback, Range range, bool colour) {
    std::string text;
    if (!playback.differs_at) text = frames_text(playback.oracle.scene, range, colour) + '\n';
    for (std::size_t index = range.begin; playback.differs_at && index < range.end; ++index) {
        text += side_by_side(playback, index, colour);
    }
    return text += playback_summary(playback);
}

std::string frames_text(const std::function<Scene(std::size_t)>& scene_at, Range range,
                        bool colour) {
    std::string text;
    std::vector<TitledPicture> row;
    std::size_t used = 0;
    for (std::size_t index = range.begin; index < range.end; ++index) {
        TitledPicture picture = captioned(scene_at(index));
        const std::size_t width = drawn_width(picture);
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

std::vector<Scene> without_repeats(const Play& play) {
    std::vector<Scene> kept;
    for (std::size_t index = 0; index < play.length; ++index) {
        const Scene scene = play.scene(index);
        if (kept.empty() || shows_news(kept.back().picture, scene.picture)) kept.push_back(scene);
    }
    return kept;
}

}  // namespace lockstep::detail
