#include "lockstep/src/support/ranges.hpp"

#include <algorithm>

namespace lockstep::detail {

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
