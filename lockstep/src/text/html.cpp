#include "lockstep/src/text/html.hpp"

#include "lockstep/src/text/unicode.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace lockstep::detail {
namespace {

constexpr std::string_view base_style = R"(
body { font: 15px/1.5 system-ui, sans-serif; color: #1d2430; background: #fff;
       max-width: 64rem; margin: 2rem auto; padding: 0 1rem }
h1 { font-size: 1.5rem } h2 { font-size: 1.2rem; margin-top: 2rem } h3 { font-size: 1rem }
pre { background: #f3f5f8; padding: .6rem .8rem; border-radius: 4px; overflow: auto;
      max-height: 24rem }
.pictures, .panels { display: flex; flex-wrap: wrap; gap: 1rem 2.5rem; align-items: flex-start }
.panels { gap: 1rem }
figure { margin: 0 } figcaption { font-weight: 600 } .note { white-space: pre-wrap }
.panel { border-spacing: 2px; font: 600 13px ui-monospace, monospace }
.panel th { color: #667085; font-weight: 400; padding-right: .3em }
.panel td { width: 21px; height: 21px; padding: 0; text-align: center; border-radius: 3px }
.panel .marked { outline: 2px solid #111; outline-offset: -1px }
.plain { background: #39414f; color: #fff } .faint { background: #f3f5f8; color: #b4bcc8 }
.red { background: #f7b4ad } .green { background: #a9dfb0 } .yellow { background: #f7df8d }
.blue { background: #aec8f7 } .magenta { background: #e5bdf2 } .cyan { background: #a5e4e6 }
)";

std::string tile_html(const Tile& tile) {
    constexpr std::array<std::string_view, 8> inks = {"plain",  "faint", "red",     "green",
                                                      "yellow", "blue",  "magenta", "cyan"};
    return fmt::format("<td class=\"{}{}\">{}</td>", inks.at(static_cast<std::size_t>(tile.ink)),
                       tile.marked ? " marked" : "", escape_html({&tile.glyph, 1}));
}

std::string panel_html(const Panel& panel) {
    std::string html = "<table class=\"panel\">";
    if (!panel.title.empty())
        html += fmt::format("<caption>{}</caption>", escape_html(panel.title));
    const std::size_t columns = std::max<std::size_t>(panel.columns, 1);
    for (std::size_t i = 0; i < panel.tiles.size(); ++i) {
        if (i % columns == 0) html += "<tr>";
        if (i % columns == 0 && i / columns < panel.row_labels.size()) {
            html += fmt::format("<th>{}</th>", escape_html(panel.row_labels[i / columns]));
        }
        html += tile_html(panel.tiles[i]);
    }
    return html + "</table>";
}

}  // namespace

std::string escape_html(std::string_view text) {
    std::string html;
    for (const char c : printable(text)) {
        switch (c) {
            case '&': html += "&amp;"; break;
            case '<': html += "&lt;"; break;
            case '>': html += "&gt;"; break;
            case '"': html += "&quot;"; break;
            case '\'': html += "&#39;"; break;
            default: html += c;
        }
    }
    return html;
}

std::string pictures_html(const std::vector<TitledPicture>& pictures) {
    std::string html = "<div class=\"pictures\">";
    for (const auto& [title, picture] : pictures) {
        html += fmt::format("<figure><figcaption>{}</figcaption><div class=\"panels\">",
                            escape_html(title));
        for (const Panel& panel : picture.panels) html += panel_html(panel);
        html +=
            fmt::format("</div><div class=\"note\">{}</div></figure>", escape_html(picture.note));
    }
    return html + "</div>\n";
}

std::string html_page(std::string_view title, std::string_view body, std::string_view style) {
    return fmt::format(R"(<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
<title>{}</title>
<style>{}{}</style>
<body>
{}</body>
</html>
)",
                       escape_html(title), base_style, style, body);
}

}  // namespace lockstep::detail
