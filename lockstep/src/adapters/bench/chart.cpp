#include "lockstep/src/render/chart.hpp"

#include "lockstep/src/adapters/bench/results.hpp"
#include "lockstep/src/support/text.hpp"

#include <algorithm>
#include <map>

namespace lockstep::detail::bench {

std::string chart_svg(const Results& results) {
    std::vector<Bar> bars;
    std::map<std::string, std::vector<Series>> sweeps;  // by subject
    for (const Result& row : results.rows) {
        if (const auto size = row.size()) {
            auto& all = sweeps[row.subject];
            const auto own = std::ranges::find(all, row.engine, &Series::name);
            auto& points =
                (own == all.end() ? all.emplace_back(Series{row.engine, {}}) : *own).points;
            points.push_back({1.0 * *size, row.nanoseconds});
            std::ranges::sort(points, {}, &Point::x);
        } else if (!row.is_oracle()) {
            bars.push_back(
                {row.subject + ' ' + row.workload, row.engine, row.ratio, ratio_text(row.ratio)});
        }
    }
    Chart chart(conditions_text(results), distinct(results.rows, &Result::engine), 760);
    if (!bars.empty()) chart.bars("Times as fast as the oracle (the grey line)", bars);
    const std::vector<SizeRatios> by_size = size_ratios(results);
    for (const auto& [subject, all] : sweeps) {
        const double least = all.front().points.front().x;
        const double most = all.front().points.back().x;
        const Axis sizes{[](double size) { return std::to_string(static_cast<int>(size)); }, 5,
                         least > 0 && most > 50 * least};
        chart.lines(subject + ": time for each item against N", all, sizes, {time_text, 0, true});
        for (const SizeRatios& it : by_size) {
            if (it.subject != subject || all.size() > 2) continue;
            const auto points =
                mapped(it.ratios, [](auto& one) { return Point{1.0 * one.first, one.second}; });
            chart.lines(it.text(), {{oracle_name, {{least, 1}, {most, 1}}}, {it.engine, points}},
                        sizes, {ratio_text, 0, true});
        }
    }
    return chart.svg();
}

}  // namespace lockstep::detail::bench
