#include "lockstep/src/subject/counts.hpp"

#include "lockstep/src/support/text.hpp"
#include "lockstep/src/support/unicode.hpp"
#include "lockstep/src/support/units.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace lockstep::detail {
namespace {

constexpr std::string_view other_names = "(others)";

}  // namespace

void add_count(Counts& counts, std::string_view name, std::uint64_t amount) {
    constexpr std::size_t most_names = 100;
    const auto find = [&] { return std::ranges::find(counts, name, &Counts::value_type::first); };
    auto found = find();
    if (found == counts.end() && counts.size() >= most_names) {
        name = other_names;
        found = find();
    }
    (found == counts.end() ? counts.emplace_back(name, 0) : *found).second += amount;
}

std::uint64_t sum_of(const Counts& counts) {
    std::uint64_t sum = 0;
    for (const auto& [name, count] : counts) sum += count;
    return sum;
}

Counts commonest_first(Counts counts) {
    std::ranges::sort(counts, [](const auto& one, const auto& other) {
        return std::tie(other.second, one.first) < std::tie(one.second, other.first);
    });
    return counts;
}

std::vector<std::vector<std::string>> share_rows(const Tally& tally) {
    std::vector<std::vector<std::string>> rows;
    for (const auto& [name, count] : commonest_first(tally.labels)) {
        rows.push_back({percent_text(count, tally.cases), name});
    }
    const std::uint64_t drawn = tally.cases + tally.repeats + sum_of(tally.rejections);
    for (const auto& [name, count] : commonest_first(tally.rejections)) {
        rows.push_back({percent_text(count, drawn), "of all drawn were rejected by " + name});
    }
    return rows;
}

std::string worst_text(const Worst& worst) {
    std::string input = with_replaced(worst.text, "\n", " ");
    input.erase(input.find_last_not_of("; ") + 1);
    return printable(fmt::format("the worst error is {:.6g} {}{}{}", worst.error,
                                 unit_of_error(worst.tolerance), input.empty() ? "" : ", for ",
                                 cut_to(input, 200)));
}

Verdict verdict_of(const Tally& tally, bool is_exhaustive) {
    const std::uint64_t rejected = sum_of(tally.rejections);
    if (tally.cases > 0 && (is_exhaustive || rejected < 99 * (tally.cases + tally.repeats))) {
        const auto unmet = std::ranges::find(tally.needs, 0, &Counts::value_type::second);
        if (unmet == tally.needs.end()) return Passed();
        return Unchecked{printable(unmet->first + ", in " + counted(tally.cases, "case"))};
    }
    if (rejected == 0) return Unchecked{"no case was checked"};
    const auto is_skip = [](const auto& it) {
        return it.first.starts_with(skip_rejection) || it.first == other_names;
    };
    if (tally.cases == 0 && std::ranges::all_of(tally.rejections, is_skip))
        return Rejected{tally.rejections.front().first};
    const auto [name, count] = commonest_first(tally.rejections).front();
    return Unchecked{printable(
        fmt::format("only {} of {} could be checked, as {} rejected {}; draw values that pass it",
                    with_commas(tally.cases), counted(tally.cases + rejected, "case"), name,
                    with_commas(count)))};
}

}  // namespace lockstep::detail
