#include "lockstep/src/adapters/bench/results.hpp"

#include "lockstep/src/support/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <string_view>

namespace lockstep::detail::bench {
namespace {

double quantile(const std::vector<double>& sorted, double fraction) {
    const double place = fraction * static_cast<double>(sorted.size() - 1);
    const auto below = static_cast<std::size_t>(place);
    const std::size_t above = std::min(below + 1, sorted.size() - 1);
    return std::lerp(sorted[below], sorted[above], place - std::floor(place));
}

std::string three_digits(double value) {
    return fmt::format("{:.{}f}", value, value < 9.995 ? 2 : value < 99.95 ? 1 : 0);
}

}  // namespace

std::optional<int> Result::size() const {
    constexpr std::string_view prefix = "size:";
    return workload.starts_with(prefix) ? number_from<int>(workload.substr(prefix.size()))
                                        : std::nullopt;
}

std::optional<int> SizeRatios::wins_from() const {
    std::optional<int> size;
    for (auto it = ratios.rbegin(); it != ratios.rend() && it->second > 1; ++it) size = it->first;
    return size;
}

std::string SizeRatios::text() const {
    const std::string start = fmt::format("{}: {} ", subject, engine);
    if (wins_from() == ratios.front().first) return start + "wins at every size";
    if (wins_from()) return start + fmt::format("wins from size {} on", *wins_from());
    std::optional<int> last;
    for (const auto& [size, ratio] : ratios) last = ratio > 1 ? size : last;
    return start + (last ? fmt::format("wins at no size above {}", *last) : "wins at no size");
}

std::vector<SizeRatios> size_ratios(const Results& results) {
    std::vector<SizeRatios> all;
    for (const Result& row : results.rows) {
        if (!row.size() || row.is_oracle()) continue;
        const auto own = std::ranges::find_if(all, [&](const SizeRatios& it) {
            return it.subject == row.subject && it.engine == row.engine;
        });
        auto& ratios =
            (own == all.end() ? all.emplace_back(SizeRatios{row.subject, row.engine}) : *own)
                .ratios;
        ratios.emplace_back(*row.size(), row.ratio);
        std::ranges::sort(ratios);
    }
    std::erase_if(all, [](const SizeRatios& it) { return it.ratios.size() < 2; });
    return all;
}

Summary summarise(std::vector<double> samples) {
    std::ranges::sort(samples);
    const double median = quantile(samples, 0.5);
    return {median, (quantile(samples, 0.75) - quantile(samples, 0.25)) / 2 / median};
}

std::string time_text(double nanoseconds) {
    double value = nanoseconds;
    for (const char* const unit : {" ns", " µs", " ms"}) {
        if (value < 999.5) return three_digits(value) + unit;
        value /= 1000;
    }
    return three_digits(value) + " s";
}

std::string ratio_text(double ratio) { return three_digits(ratio) + "×"; }

std::vector<std::string> distinct(const std::vector<Result>& rows, std::string Result::* field) {
    std::vector<std::string> values;
    for (const Result& row : rows) {
        if (std::ranges::find(values, row.*field) == values.end()) values.push_back(row.*field);
    }
    return values;
}

}  // namespace lockstep::detail::bench
