#include "lockstep/src/render/svg.hpp"

#include "lockstep/src/render/html.hpp"

#include <fmt/format.h>

#include <cmath>

namespace lockstep::detail {

double Scale::operator()(double value) const {
    return std::lerp(from, to, high == low ? 0.5 : (value - low) / (high - low));
}

void Svg::text(Pixel at, std::string_view anchor, std::string_view words) {
    shapes_ += fmt::format("<text x='{:.1f}' y='{:.1f}' text-anchor='{}'>{}</text>\n", at.x, at.y,
                           anchor, escape_html(words));
}

void Svg::heading(Pixel at, std::string_view words) {
    shapes_ += "<g font-size='14' font-weight='bold'>";
    text(at, "start", words);
    shapes_ += "</g>";
}

void Svg::box(Pixel corner, double width, double height, std::string_view ink) {
    shapes_ += fmt::format("<rect x='{:.1f}' y='{:.1f}' width='{:.1f}' height='{}' fill='{}'/>\n",
                           corner.x, corner.y, width, height, ink);
}

void Svg::dot(Pixel centre, std::string_view ink) {
    shapes_ +=
        fmt::format("<circle cx='{:.1f}' cy='{:.1f}' r='3' fill='{}'/>\n", centre.x, centre.y, ink);
}

void Svg::line(Pixel from, Pixel to, std::string_view ink) {
    shapes_ += fmt::format("<line x1='{:.1f}' y1='{:.1f}' x2='{:.1f}' y2='{:.1f}' stroke='{}'/>\n",
                           from.x, from.y, to.x, to.y, ink);
}

void Svg::curve(const std::vector<Pixel>& points, std::string_view ink) {
    shapes_ += fmt::format("<polyline fill='none' stroke='{}' stroke-width='2' points='", ink);
    for (const Pixel& point : points) shapes_ += fmt::format("{:.1f},{:.1f} ", point.x, point.y);
    shapes_ += "'/>\n";
}

std::string Svg::markup(double width, double height, std::string_view title) const {
    return fmt::format(
        "<svg xmlns='http://www.w3.org/2000/svg' width='{0}' height='{1}' viewBox='0 0 {0} {1}' "
        "role='img' font-family='sans-serif' font-size='12' fill='#222222'>\n"
        "<title>{2}</title>\n<rect width='100%' height='100%' fill='white'/>\n{3}</svg>\n",
        width, height, escape_html(title), shapes_);
}

}  // namespace lockstep::detail
