#include "lockstep/src/render/drawing.hpp"

#include "lockstep/src/support/text.hpp"
#include "lockstep/src/support/unicode.hpp"

#include <fmt/format.h>
#include <assets.hpp>

#include <algorithm>
#include <array>

namespace lockstep::detail {
namespace {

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
    std::string html = printable(text);
    for (const auto& [mark, entity] :
         {std::pair{"&", "&amp;"}, {"<", "&lt;"}, {">", "&gt;"}, {"\"", "&quot;"}, {"'", "&#39;"}})
        html = with_replaced(html, mark, entity);
    return html;
}

std::string element(std::string_view tag, std::string_view text, std::string_view kind) {
    return fmt::format("<{0}{1}>{2}</{0}>\n", tag,
                       kind.empty() ? "" : fmt::format(" class=\"{}\"", kind), escape_html(text));
}

std::string table_html(const std::vector<std::vector<std::string>>& rows,
                       std::string_view alignment) {
    std::string html = "<table class=\"data\">";
    for (const auto& row : rows) {
        html += "<tr>";
        for (std::size_t i = 0; i < row.size(); ++i) {
            html += element(&row == rows.data() ? "th" : "td", row[i], alignment.substr(i, 1));
        }
    }
    return html + "</table>\n";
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
                       escape_html(title), assets::page_css, style, body);
}

}  // namespace lockstep::detail
