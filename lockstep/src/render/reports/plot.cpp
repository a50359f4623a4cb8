#include "lockstep/src/render/reports/plot.hpp"

#include "lockstep/src/render/html.hpp"
#include "lockstep/src/render/svg.hpp"
#include "lockstep/src/support/units.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace lockstep::detail {
namespace {

constexpr double left = 72;
constexpr double right = 460;
constexpr double top = 12;
constexpr double bottom = 200;
constexpr std::array<const char*, 4> colours = {"#2563eb", "#d97706", "#059669", "#9333ea"};

// From 0 to a round number, in steps of 1, 2 or 5 times a power of ten.
struct Axis {
    explicit Axis(double largest) {
        const double decade = std::pow(10.0, std::floor(std::log10(largest / 5)));
        for (const double factor : {10.0, 5.0, 2.0, 1.0}) {
            if (5 * factor * decade >= largest) step = factor * decade;
        }
        steps = std::max(1, static_cast<int>(std::ceil(largest / step - 0.05)));
        end = std::max(largest, step * steps);
    }

    double step = 1;
    int steps = 1;
    double end = 1;
};

std::string number_text(double value) {
    return value < 1000 ? fmt::format("{:g}", value)
                        : with_commas(static_cast<std::uint64_t>(value));
}

std::pair<double, const char*> time_unit(double seconds) {
    if (seconds > 3 * 3600) return {3600, "h"};
    if (seconds > 3 * 60) return {60, "min"};
    return {1, "s"};
}

}  // namespace

std::string line_plot(std::string_view title, const std::vector<Series>& series, double least_top) {
    Point largest{0.001, least_top};
    for (const Series& line : series) {
        for (const auto [seconds, value] : line.points) {
            largest = {std::max(largest.seconds, seconds), std::max(largest.value, value)};
        }
    }
    const auto [unit, unit_name] = time_unit(largest.seconds);
    const Axis across(largest.seconds / unit);
    const Axis up(largest.value);
    const Scale x{0, across.end, left, right};
    const Scale y{0, up.end, bottom, top};

    Svg svg;
    for (int i = 0; i <= up.steps; ++i) {
        const double value = i * up.step;
        svg.line({left, y(value)}, {right, y(value)}, "#e3e7ed");
        svg.text({left - 6, y(value) + 4}, "end", number_text(value));
    }
    for (int i = 0; i <= across.steps; ++i) {
        const double time = i * across.step;
        svg.text({x(time), bottom + 18}, "middle", number_text(time) + ' ' + unit_name);
    }
    std::string legend;
    for (std::size_t i = 0; i < series.size(); ++i) {
        const char* const colour = colours.at(i % colours.size());
        std::vector<Svg::Pixel> points;
        points.reserve(series[i].points.size());
        for (const auto [seconds, value] : series[i].points) {
            points.push_back({x(seconds / unit), y(value)});
        }
        svg.curve(points, colour);
        legend += fmt::format(R"(<span style="color:{}">&#9632;</span> {} )", colour,
                              escape_html(series[i].name));
    }
    return fmt::format(
        R"(<figure class="plot"><figcaption>{}</figcaption>{}<div>{}</div></figure>)",
        escape_html(title), svg.markup(480, 224, title), legend);
}

}  // namespace lockstep::detail
