#include "lockstep/src/adapters/bench/chart.hpp"

#include "lockstep/src/adapters/bench/table.hpp"
#include "lockstep/src/render/html.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <iterator>
#include <string_view>

namespace lockstep::detail::bench {
namespace {

constexpr double width = 760;
constexpr double margin = 20;
constexpr double plot_left = 170;
constexpr double plot_right = width - 80;

// Grey for the oracle, then Okabe and Ito's colours, which colour-blind readers can tell apart.
constexpr std::array<std::string_view, 7> palette = {"#777777", "#0072b2", "#e69f00", "#009e73",
                                                     "#cc79a7", "#56b4e9", "#d55e00"};

// Maps a range of values to a range of pixels.
struct Scale {
    double low;
    double high;
    double from;
    double to;

    double operator()(double value) const {
        return std::lerp(from, to, high == low ? 0.5 : (value - low) / (high - low));
    }
};

template <class Keep>
std::vector<Result> rows_where(const std::vector<Result>& rows, Keep keep) {
    std::vector<Result> kept;
    std::ranges::copy_if(rows, std::back_inserter(kept), keep);
    return kept;
}

// Draws from the top down.
class Chart {
public:
    explicit Chart(const Results& results) : engines_(distinct(results.rows, &Result::engine)) {
        text(margin, y_, "start", conditions_text(results));
        y_ += 24;
        double x = margin;
        for (const std::string& engine : engines_) {
            box(x, y_ - 10, 11, colour(engine));
            text(x + 16, y_, "start", engine);
            x += 40 + 6.5 * static_cast<double>(engine.size());
        }
    }

    void draw_ratios(const std::vector<Result>& rows) {
        heading("Times as fast as the oracle (the grey line)");
        const double largest = std::max(std::ranges::max(rows, {}, &Result::ratio).ratio, 1.0);
        const Scale x{0, largest, plot_left, plot_right};
        const double top = y_;
        std::string previous;
        for (const Result& row : rows) {
            if (const std::string label = row.game + ' ' + row.workload; label != previous) {
                y_ += 8;
                text(plot_left - 8, y_ + 10, "end", label);
                previous = label;
            }
            box(plot_left, y_, x(row.ratio) - plot_left, colour(row.engine));
            text(x(row.ratio) + 5, y_ + 10, "start", ratio_text(row.ratio));
            y_ += 13;
        }
        line(x(1), top + 2, x(1), y_ + 4, palette[0]);
    }

    void draw_sweep(std::vector<Result> rows) {
        heading(rows.front().game + ": time for each item against N");
        std::ranges::sort(rows, {}, &Result::size);
        const auto [fastest, slowest] = std::ranges::minmax(rows, {}, &Result::nanoseconds);
        const int lowest = static_cast<int>(std::floor(std::log10(fastest.nanoseconds)));
        const int highest = static_cast<int>(std::ceil(std::log10(slowest.nanoseconds)));
        const Scale x{1.0 * *rows.front().size(), 1.0 * *rows.back().size(), plot_left, plot_right};
        const Scale y{1.0 * lowest, 1.0 * highest, y_ + 230, y_ + 10};
        for (int power = lowest; power <= highest; ++power) {
            line(plot_left, y(power), plot_right, y(power), "#dddddd");
            text(plot_left - 10, y(power) + 4, "end", time_text(std::pow(10, power)));
        }
        text(plot_right + 30, y.from + 18, "start", "N");
        for (const Result& row : rows_where(rows, &Result::is_oracle)) {
            text(x(*row.size()), y.from + 18, "middle", std::to_string(*row.size()));
        }
        for (const std::string& engine : distinct(rows, &Result::engine)) {
            curve(rows_where(rows, [&](const Result& row) { return row.engine == engine; }), x, y);
        }
        y_ = y.from + 18;
    }

    std::string finish() const {
        return fmt::format(
            R"(<svg xmlns="http://www.w3.org/2000/svg" width="{0}" height="{1}" )"
            R"(viewBox="0 0 {0} {1}" font-family="sans-serif" font-size="12" fill="#222222">
<title>Engines against their oracles</title>
<rect width="100%" height="100%" fill="white"/>
{2}</svg>
)",
            width, y_ + margin, body_);
    }

private:
    std::string_view colour(const std::string& engine) const {
        const auto index = std::ranges::find(engines_, engine) - engines_.begin();
        return palette[static_cast<std::size_t>(index) % palette.size()];
    }

    void curve(const std::vector<Result>& rows, const Scale& x, const Scale& y) {
        const std::string_view ink = colour(rows.front().engine);
        std::string points;
        for (const Result& row : rows) {
            const double across = x(*row.size());
            const double down = y(std::log10(row.nanoseconds));
            points += fmt::format("{:.1f},{:.1f} ", across, down);
            add(R"(<circle cx="{:.1f}" cy="{:.1f}" r="3" fill="{}"/>)", across, down, ink);
        }
        add(R"(<polyline points="{}" fill="none" stroke="{}" stroke-width="2"/>)", points, ink);
    }

    void heading(const std::string& words) {
        y_ += 36;
        add(R"(<text x="{}" y="{}" font-size="14" font-weight="bold">{}</text>)", margin, y_,
            escape_html(words));
        y_ += 8;
    }

    void text(double x, double y, std::string_view anchor, const std::string& words) {
        add(R"(<text x="{:.1f}" y="{:.1f}" text-anchor="{}">{}</text>)", x, y, anchor,
            escape_html(words));
    }

    void box(double x, double y, double length, std::string_view ink) {
        add(R"(<rect x="{:.1f}" y="{:.1f}" width="{:.1f}" height="11" fill="{}"/>)", x, y, length,
            ink);
    }

    void line(double x1, double y1, double x2, double y2, std::string_view ink) {
        add(R"(<line x1="{:.1f}" y1="{:.1f}" x2="{:.1f}" y2="{:.1f}" stroke="{}"/>)", x1, y1, x2,
            y2, ink);
    }

    template <class... Values>
    void add(fmt::format_string<Values...> element, Values&&... values) {
        body_ += fmt::format(element, std::forward<Values>(values)...) + '\n';
    }

    std::vector<std::string> engines_;
    std::string body_;
    double y_ = margin + 6;
};

}  // namespace

std::string chart_svg(const Results& results) {
    Chart chart(results);
    const auto bars =
        rows_where(results.rows, [](const Result& row) { return !row.is_oracle() && !row.size(); });
    if (!bars.empty()) chart.draw_ratios(bars);
    const auto sweeps =
        rows_where(results.rows, [](const Result& row) { return row.size().has_value(); });
    for (const std::string& game : distinct(sweeps, &Result::game)) {
        chart.draw_sweep(rows_where(sweeps, [&](const Result& row) { return row.game == game; }));
    }
    return chart.finish();
}

}  // namespace lockstep::detail::bench
