#include "lockstep/src/render/chart.hpp"

#include "lockstep/src/render/drawing.hpp"
#include "lockstep/src/support/unicode.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <tuple>
#include <utility>

namespace lockstep::detail {
namespace {

constexpr double margin = 20;

// Okabe and Ito's colours, which colour-blind readers can tell apart.
constexpr std::array<std::string_view, 7> palette = {"#0072b2", "#e69f00", "#009e73", "#cc79a7",
                                                     "#56b4e9", "#d55e00", "#777777"};

// Round numbers that span the values: powers of ten, or else steps of 1, 2 or 5 times one.
std::vector<double> ticks_for(const Axis& axis, const std::vector<Series>& all,
                              double Point::* which) {
    double least = HUGE_VAL;
    double most = axis.least_end;
    for (const Series& series : all) {
        for (const Point& point : series.points) {
            least = std::min(least, point.*which);
            most = std::max(most, point.*which);
        }
    }
    const auto decade = [](double value) { return std::pow(10.0, std::floor(std::log10(value))); };
    double step = 0;
    for (const double factor : {10, 5, 2, 1}) {
        if (5 * factor * decade(most / 5) >= most) step = factor * decade(most / 5);
    }
    if (axis.parts > 0) step = most / axis.parts;
    std::vector<double> ticks = {axis.logarithmic ? decade(least) : 0};
    while (ticks.size() < 2 || ticks.back() < most)
        ticks.push_back(axis.logarithmic ? 10 * ticks.back() : ticks.back() + step);
    return ticks;
}

// From 0 at the first tick to 1 at the last.
double place_of(double value, const Axis& axis, const std::vector<double>& ticks) {
    return axis.logarithmic
               ? std::log(value / ticks.front()) / std::log(ticks.back() / ticks.front())
               : value / ticks.back();
}

}  // namespace

Chart::Chart(const std::string& title, std::vector<std::string> names, double width)
    : title_(title), names_(std::move(names)), width_(width) {
    text({margin, y_}, "start", title);
    for (double x = width; const std::string& name : names_) {
        const double room = 40 + 6.5 * static_cast<double>(width_of(name));
        if (x + room > width) std::tie(x, y_) = std::pair(margin, y_ + 20);
        box({x, y_ - 10}, 11, colour(name));
        text({x + 16, y_}, "start", name);
        x += room;
    }
}

void Chart::bars(std::string_view heading, const std::vector<Bar>& all) {
    section(heading);
    const double unit =
        (right_ - left_) / std::max(std::ranges::max(all, {}, &Bar::value).value, 1.0);
    const double top = y_;
    for (std::string group; const Bar& bar : all) {
        if (std::exchange(group, bar.group) != bar.group)
            text({left_ - 8, (y_ += 8) + 10}, "end", group);
        box({left_, y_}, unit * bar.value, colour(bar.series));
        text({left_ + unit * bar.value + 5, y_ + 10}, "start", bar.label);
        y_ += 13;
    }
    line({left_ + unit, top + 2}, {left_ + unit, y_ + 4}, palette.back());
}

void Chart::lines(std::string_view heading, const std::vector<Series>& all, const Axis& across,
                  const Axis& up) {
    section(heading);
    const double top = y_ + 10;
    const double bottom = y_ + 200;
    const std::vector<double> columns = ticks_for(across, all, &Point::x);
    const std::vector<double> rows = ticks_for(up, all, &Point::y);
    const auto x = [&](double it) {
        return std::lerp(left_, right_, place_of(it, across, columns));
    };
    const auto y = [&](double it) { return std::lerp(bottom, top, place_of(it, up, rows)); };
    for (const double row : rows) {
        line({left_, y(row)}, {right_, y(row)}, "#dddddd");
        text({left_ - 8, y(row) + 4}, "end", up.label(row));
    }
    y_ = bottom + 18;
    for (const double column : columns) text({x(column), y_}, "middle", across.label(column));
    for (const auto& [name, points] : all) {
        shapes_ += fmt::format("<polyline fill='none' stroke='{}' stroke-width='2' points='",
                               colour(name));
        for (const Point& it : points) shapes_ += fmt::format("{:.1f},{:.1f} ", x(it.x), y(it.y));
        shapes_ += "'/>\n";
    }
}

std::string Chart::svg() const {
    return fmt::format(
        "<svg xmlns='http://www.w3.org/2000/svg' width='{0}' height='{1}' viewBox='0 0 {0} {1}' "
        "role='img' font-family='sans-serif' font-size='12' fill='#222222'>\n"
        "<title>{2}</title>\n<rect width='100%' height='100%' fill='white'/>\n{3}</svg>\n",
        width_, y_ + margin, escape_html(title_), shapes_);
}

std::string_view Chart::colour(const std::string& name) const {
    return palette[static_cast<std::size_t>(std::ranges::find(names_, name) - names_.begin()) %
                   palette.size()];
}

void Chart::text(Point at, std::string_view anchor, std::string_view words) {
    shapes_ += fmt::format("<text x='{:.1f}' y='{:.1f}' text-anchor='{}'>{}</text>\n", at.x, at.y,
                           anchor, escape_html(words));
}

void Chart::box(Point corner, double width, std::string_view ink) {
    shapes_ += fmt::format("<rect x='{:.1f}' y='{:.1f}' width='{:.1f}' height='11' fill='{}'/>\n",
                           corner.x, corner.y, width, ink);
}

void Chart::line(Point from, Point to, std::string_view ink) {
    shapes_ += fmt::format("<line x1='{:.1f}' y1='{:.1f}' x2='{:.1f}' y2='{:.1f}' stroke='{}'/>\n",
                           from.x, from.y, to.x, to.y, ink);
}

void Chart::section(std::string_view heading) {
    if (heading.empty()) return;
    shapes_ += "<g font-size='14' font-weight='bold'>";
    text({margin, y_ + 36}, "start", heading);
    shapes_ += "</g>";
    y_ += 44;
}

}  // namespace lockstep::detail
