#include "lockstep/src/adapters/bench/results.hpp"

#include <lockstep/reader.hpp>

#include "lockstep/src/support/files.hpp"
#include "lockstep/src/support/json.hpp"
#include "lockstep/src/support/text.hpp"
#include "lockstep/src/support/unicode.hpp"
#include "lockstep/src/support/units.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace lockstep::detail::bench {
namespace {

// Without the library's own code for the error: "[json.exception.out_of_range.403] key ...".
std::string reason_of(const Json::exception& error) {
    const std::string_view text = error.what();
    return printable(cut_to(text.substr(text.find(' ') + 1), 200));
}

}  // namespace

std::string results_json(const Results& results) {
    Json rows = Json::array();
    for (const Result& row : results.rows) {
        rows.push_back({{"name", row.name()},
                        {"game", row.subject},
                        {"engine", row.engine},
                        {"workload", row.workload},
                        {"nanoseconds_per_item", row.nanoseconds},
                        {"items_per_second", 1e9 / row.nanoseconds},
                        {"ratio", row.ratio},
                        {"spread", row.spread}});
    }
    const auto crossover_json = [](const SizeRatios& it) {
        return Json{{"game", it.subject}, {"engine", it.engine}, {"size", or_null(it.wins_from())}};
    };
    return json_text({{"cpu", results.cpu},
                      {"back_ends", results.back_ends},
                      {"repetitions", results.repetitions},
                      {"results", rows},
                      {"crossovers", mapped(size_ratios(results), crossover_json)}});
}

Results load_results(const std::string& path) {
    const auto refusal = [&](const std::string& reason) {
        return InputError(
            fmt::format("{}: expected results saved by --json ({})", printable(path), reason));
    };
    try {
        const Json json = Json::parse(read_text(path));
        Results results{json.at("cpu"), json.at("back_ends"), json.at("repetitions"), {}};
        for (const Json& it : json.at("results")) {
            const Result& row = results.rows.emplace_back(
                Result{it.at("game"), it.at("engine"), it.at("workload"),
                       it.at("nanoseconds_per_item"), it.at("ratio"), it.at("spread")});
            if (row.ratio <= 0 || row.spread < 0) {
                throw refusal(excerpt(row.name(), 80) + " has an impossible ratio or spread");
            }
        }
        return results;
    } catch (const Json::exception& error) {
        throw refusal(reason_of(error));
    }
}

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
