#include "lockstep/src/adapters/bench/results.hpp"

#include <lockstep/reader.hpp>

#include "lockstep/src/support/files.hpp"
#include "lockstep/src/support/json.hpp"
#include "lockstep/src/support/unicode.hpp"

#include <fmt/format.h>

namespace lockstep::detail::bench {
namespace {

Result result_from(const Json& json) {
    return {.subject = json.at("game"),
            .engine = json.at("engine"),
            .workload = json.at("workload"),
            .nanoseconds = json.at("nanoseconds_per_item"),
            .ratio = json.at("ratio"),
            .spread = json.at("spread")};
}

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
    return json_text({{"cpu", results.cpu},
                      {"back_ends", results.back_ends},
                      {"repetitions", results.repetitions},
                      {"results", rows}});
}

Results load_results(const std::string& path) {
    const auto refusal = [&](const std::string& reason) {
        return InputError(
            fmt::format("{}: expected results saved by --json ({})", printable(path), reason));
    };
    try {
        const Json json = Json::parse(read_text(path));
        Results results{json.at("cpu"), json.at("back_ends"), json.at("repetitions"), {}};
        for (const Json& entry : json.at("results")) {
            const Result& row = results.rows.emplace_back(result_from(entry));
            if (row.ratio <= 0 || row.spread < 0) {
                throw refusal(excerpt(row.name(), 80) + " has an impossible ratio or spread");
            }
        }
        return results;
    } catch (const Json::exception& error) {
        throw refusal(reason_of(error));
    }
}

}  // namespace lockstep::detail::bench
