#include "lockstep/src/support/ranges.hpp"

#include <lockstep/reader.hpp>

#include "lockstep/src/support/unicode.hpp"
#include "lockstep/src/support/units.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace lockstep::detail {

Shard parse_shard(std::string_view option, std::string_view text) {
    constexpr std::uint64_t most_shards = 1'000'000;
    const std::size_t slash = text.find('/');
    if (slash == std::string_view::npos)
        throw InputError(
            fmt::format("{}: found {}, expected I/N, such as 0/8", option, excerpt(text)));
    const std::uint64_t count =
        parse_count(fmt::format("{}'s N", option), text.substr(slash + 1), 1, most_shards);
    return {parse_count(fmt::format("{}'s I", option), text.substr(0, slash), 0, count - 1), count};
}

void Ranges::add(Range range) {
    if (range.empty()) return;
    const auto first = std::ranges::lower_bound(ranges_, range.begin, {}, &Range::end);
    const auto last = std::ranges::upper_bound(ranges_, range.end, {}, &Range::begin);
    if (first != last) {
        range = {std::min(range.begin, first->begin), std::max(range.end, (last - 1)->end)};
    }
    ranges_.insert(ranges_.erase(first, last), range);
}

Range Ranges::first_gap(std::uint64_t limit) const {
    auto next = ranges_.begin();
    const std::uint64_t begin = next != ranges_.end() && next->begin == 0 ? (next++)->end : 0;
    return {begin, next == ranges_.end() ? limit : std::min(limit, next->begin)};
}

}  // namespace lockstep::detail
