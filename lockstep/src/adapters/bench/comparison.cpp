#include "lockstep/src/adapters/bench/results.hpp"

#include "lockstep/src/support/text.hpp"
#include "lockstep/src/support/units.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace lockstep::detail::bench {

double Change::noise() const {
    // Repetitions in one process share its memory layout, so their spread understates the
    // difference between two processes.
    constexpr double between_processes = 0.10;
    return between_processes + 2 * (saved.spread + now.spread);
}

std::vector<Change> changes_between(const Results& saved, const Results& now) {
    std::vector<Change> changes;
    for (const Result& row : now.rows) {
        const auto earlier = std::ranges::find(saved.rows, row.name(), &Result::name);
        if (!row.is_oracle() && earlier != saved.rows.end()) changes.push_back({*earlier, row});
    }
    return changes;
}

std::string changes_table(const std::vector<Change>& changes) {
    std::vector<std::vector<std::string>> lines = {
        {"benchmark", "saved", "now", "change", "noise"}};
    for (const Change& change : changes) {
        const char* const verdict = change.faster() ? "faster" : "";
        lines.push_back(
            {change.now.name(), ratio_text(change.saved.ratio), ratio_text(change.now.ratio),
             fmt::format("{:+.0f}%", 100 * (change.now.ratio / change.saved.ratio - 1)),
             fmt::format("{:.0f}%", 100 * change.noise()), change.slower() ? "SLOWER" : verdict});
    }
    return fmt::format("{}\n{} of {} slowed down beyond the noise\n", table(lines, "lrrrrl"),
                       std::ranges::count_if(changes, &Change::slower),
                       counted(changes.size(), "benchmark"));
}

}  // namespace lockstep::detail::bench
