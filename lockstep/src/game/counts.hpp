#pragma once

#include <lockstep/detail/checking.hpp>

#include <optional>
#include <string>
#include <string_view>
#include <vector>

// A property's labels and rejections.

namespace lockstep::detail {

// Past a hundred names, the rest are counted as one.
void add_count(Counts& counts, std::string_view name, std::uint64_t amount = 1);
std::uint64_t sum_of(const Counts& counts);
Counts commonest_first(Counts counts);

// A percentage, and what it is of.
std::vector<std::vector<std::string>> share_rows(const Tally& tally);

// The start of a rejection's name, if the property asked not to be run here.
inline constexpr std::string_view skip_rejection = "GTEST_SKIP";
// That name, if it did so in every case.
std::optional<std::string> why_skipped(const Tally& tally);

// What to tell the user, if 99 cases in 100 were rejected.
std::optional<std::string> too_many_rejected(const Tally& tally);

}  // namespace lockstep::detail
