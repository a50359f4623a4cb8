#include "lockstep/src/adapters/bench/chart.hpp"

#include "lockstep/src/adapters/bench/table.hpp"
#include "lockstep/src/render/svg.hpp"
#include "lockstep/src/support/unicode.hpp"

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
constexpr double bar_height = 11;

// Grey for the oracle, then Okabe and Ito's colours, which colour-blind readers can tell apart.
constexpr std::array<std::string_view, 7> palette = {"#777777", "#0072b2", "#e69f00", "#009e73",
                                                     "#cc79a7", "#56b4e9", "#d55e00"};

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
        svg_.text({margin, y_}, "start", conditions_text(results));
        y_ += 24;
        double x = margin;
        for (const std::string& engine : engines_) {
            svg_.box({x, y_ - 10}, bar_height, bar_height, colour(engine));
            svg_.text({x + 16, y_}, "start", engine);
            x += 40 + 6.5 * static_cast<double>(width_of(engine));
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
                svg_.text({plot_left - 8, y_ + 10}, "end", label);
                previous = label;
            }
            svg_.box({plot_left, y_}, x(row.ratio) - plot_left, bar_height, colour(row.engine));
            svg_.text({x(row.ratio) + 5, y_ + 10}, "start", ratio_text(row.ratio));
            y_ += 13;
        }
        svg_.line({x(1), top + 2}, {x(1), y_ + 4}, palette[0]);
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
            svg_.line({plot_left, y(power)}, {plot_right, y(power)}, "#dddddd");
            svg_.text({plot_left - 10, y(power) + 4}, "end", time_text(std::pow(10, power)));
        }
        svg_.text({plot_right + 30, y.from + 18}, "start", "N");
        for (const Result& row : rows_where(rows, &Result::is_oracle)) {
            svg_.text({x(*row.size()), y.from + 18}, "middle", std::to_string(*row.size()));
        }
        for (const std::string& engine : distinct(rows, &Result::engine)) {
            curve(rows_where(rows, [&](const Result& row) { return row.engine == engine; }), x, y);
        }
        y_ = y.from + 18;
    }

    std::string finish() const {
        return svg_.markup(width, y_ + margin, "Engines against their oracles");
    }

private:
    std::string_view colour(const std::string& engine) const {
        const auto index = std::ranges::find(engines_, engine) - engines_.begin();
        return palette[static_cast<std::size_t>(index) % palette.size()];
    }

    void curve(const std::vector<Result>& rows, const Scale& x, const Scale& y) {
        const std::string_view ink = colour(rows.front().engine);
        std::vector<Svg::Pixel> points;
        for (const Result& row : rows) {
            points.push_back({x(*row.size()), y(std::log10(row.nanoseconds))});
            svg_.dot(points.back(), ink);
        }
        svg_.curve(points, ink);
    }

    void heading(const std::string& words) {
        svg_.heading({margin, y_ + 36}, words);
        y_ += 44;
    }

    std::vector<std::string> engines_;
    Svg svg_;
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
