#pragma once

#include <lockstep/detail/verdict.hpp>

#include <string>
#include <string_view>
#include <vector>

// What a tally of cases comes to.

namespace lockstep::detail {

// Past a hundred names, the rest are counted as one.
void add_count(Counts& counts, std::string_view name, std::uint64_t amount = 1);
std::uint64_t sum_of(const Counts& counts);
Counts commonest_first(Counts counts);

// A percentage, and what it is of.
std::vector<std::vector<std::string>> share_rows(const Tally& tally);

// The start of a rejection's name, if the property asked not to be run here.
inline constexpr std::string_view skip_rejection = "GTEST_SKIP";
// For a run that met no failure. It is Rejected if every case asked to be skipped, and Unchecked if
// there was no case, if 99 in 100 were not checked, or if a need was never met. A run that has had
// every case may reject any share but all.
Verdict verdict_of(const Tally& tally, bool is_exhaustive = false);

// What an agreement needs.
inline constexpr std::string_view comparison_need =
    "no result was compared, as both functions always threw";

// "the worst error is 0.5 ulps, for float x = 2.0f"
std::string worst_text(const Worst& worst);

}  // namespace lockstep::detail
