#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace lockstep::detail {

// From `begin` up to, but without, `end`.
struct Range {
    std::uint64_t begin = 0;
    std::uint64_t end = 0;

    bool empty() const { return begin >= end; }
    bool operator==(const Range&) const = default;
};

// Shard I of N has the cases numbered I, I + N, I + 2N, ... and knows them by index: 0, 1, 2, ...
struct Shard {
    std::uint64_t index = 0;
    std::uint64_t count = 1;

    std::uint64_t number_at(std::uint64_t case_index) const { return case_index * count + index; }
    std::uint64_t share_of(std::uint64_t cases) const {
        return cases > index ? (cases - index - 1) / count + 1 : 0;
    }
    bool operator==(const Shard&) const = default;
};

// "0/8". Throws an InputError that names `option`.
Shard parse_shard(std::string_view option, std::string_view text);

// A set of numbers that stays small while they mostly run on from each other.
class Ranges {
public:
    void add(Range range);

    // The lowest run of numbers below `limit` that are not in the set. It may be empty.
    Range first_gap(std::uint64_t limit) const;

    // In order, and never touching.
    const std::vector<Range>& list() const { return ranges_; }

private:
    std::vector<Range> ranges_;
};

}  // namespace lockstep::detail
