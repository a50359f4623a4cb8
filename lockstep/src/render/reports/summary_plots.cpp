#include "lockstep/src/render/reports/summary_views.hpp"

#include "lockstep/src/render/chart.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <map>

namespace lockstep::detail {
namespace {

// The history, from nothing to the present.
std::vector<Moment> samples_of(const CampaignState& state) {
    std::vector<Moment> samples = {Moment{}};
    samples.insert(samples.end(), state.history.begin(), state.history.end());
    if (samples.size() > 1) samples.pop_back();  // it may be too close to the present for a rate
    samples.push_back(state.moment());
    return samples;
}

using History = std::vector<Moment>;

// Shards are laid over each other by their own running times, at the moments of the longest.
// `add(value, moment)` takes in one shard's next moment; it is null if that shard has ended.
std::vector<Point> overlaid(
    const std::vector<History>& histories,
    const std::function<void(double&, const History&, const Moment*)>& add) {
    const History& longest =
        *std::ranges::max_element(histories, {}, [](const History& it) { return it.back().time; });
    std::vector<Point> points;
    for (auto moment = longest.begin() + 1; moment != longest.end(); ++moment) {
        points.push_back({moment->time.count(), 0});
        for (const History& it : histories) {
            const auto now =
                std::ranges::lower_bound(it.begin() + 1, it.end(), moment->time, {}, &Moment::time);
            add(points.back().y, it, now == it.end() ? nullptr : &*now);
        }
    }
    return points;
}

std::vector<Point> total_rate(const std::vector<History>& histories) {
    return overlaid(histories, [](double& sum, const History&, const Moment* now) {
        const Seconds gap = now == nullptr ? Seconds(0) : now->time - now[-1].time;
        if (gap > Seconds(0)) sum += static_cast<double>(now->cases - now[-1].cases) / gap.count();
    });
}

// What shards have covered does not add up, so this is the best one's.
std::vector<Point> best_count(const std::vector<History>& histories,
                              std::map<std::string, std::uint64_t> Moment::* counts,
                              const std::string& subject, double scale) {
    auto points = overlaid(histories, [&](double& best, const History& all, const Moment* now) {
        const auto& by_subject = (now == nullptr ? all.back() : *now).*counts;
        if (by_subject.contains(subject))
            best = std::max(best, scale * static_cast<double>(by_subject.at(subject)));
    });
    points.insert(points.begin(), {0, 0});
    return points;
}

std::string line_plot(const std::string& title, std::vector<Series> all, double least_top = 1) {
    const double seconds = all.front().points.back().x;
    const auto [unit, unit_name] = seconds > 3 * 3600 ? std::pair(3600, "h")
                                   : seconds > 3 * 60 ? std::pair(60, "min")
                                                      : std::pair(1, "s");
    std::vector<std::string> names;
    for (Series& series : all) {
        names.push_back(series.name);
        for (Point& point : series.points) point.x /= unit;
    }
    const auto time = [name = unit_name](double it) { return fmt::format("{:g} {}", it, name); };
    const auto count = [](double it) {
        return it < 1000 ? fmt::format("{:g}", it) : with_commas(static_cast<std::uint64_t>(it));
    };
    Chart chart(title, names, 480);
    chart.lines("", all, {time, 0.001}, {count, least_top});
    return "<figure class=\"plot\">" + chart.svg() + "</figure>";
}

}  // namespace

std::string plots_html(const Summary& summary) {
    std::vector<History> histories;
    for (const FolderContents& shard : summary.shards) {
        if (shard.state) histories.push_back(samples_of(*shard.state));
    }
    if (summary.time <= Seconds(0)) return "";
    std::map<std::string, const Segment*> widest;
    for (const Segment& it : summary.segments) {
        if (it.coverage_points == 0) continue;
        const Segment*& known = widest.try_emplace(it.key.subject, &it).first->second;
        if (it.coverage_points > known->coverage_points) known = &it;
    }
    std::vector<Series> coverage;
    coverage.reserve(widest.size());
    for (const auto& [subject, it] : widest) {
        const double scale = 100 / static_cast<double>(it->coverage_points);
        coverage.push_back({subject + ' ' + it->coverage,
                            best_count(histories, &Moment::covered, subject, scale)});
    }
    std::vector<Series> edges;
    for (const GuidanceSummary& it : summary.learnt) {
        if (it.edges > 0)
            edges.push_back(
                {it.key.subject, best_count(histories, &Moment::edges, it.key.subject, 1)});
    }
    const std::string whose = histories.size() == 1 ? "" : " of the best shard";
    std::string html = line_plot("Cases a second", {{"in all", total_rate(histories)}});
    if (!coverage.empty()) html += line_plot("Coverage" + whose + ", %", coverage, 100);
    if (!edges.empty()) html += line_plot("Edges" + whose, edges);
    return "<div class=\"pictures\">" + html + "</div>\n";
}

}  // namespace lockstep::detail
