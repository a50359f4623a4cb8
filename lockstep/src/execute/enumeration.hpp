#pragma once

#include <lockstep/detail/subject.hpp>

#include "lockstep/src/support/ranges.hpp"

#include <vector>

namespace lockstep::detail {

// A numbering, as one shard goes through it. Shards take turns in blocks, and each knows its own
// indices as 0, 1, 2, ...
struct Enumeration {
    Numbering numbering;
    std::uint64_t stride = 1;  // the indices of a case, as far as cases are alike
    std::uint64_t block = 1;
    Shard shard{};
    std::vector<KeyRange> sides{};     // of the Box of all cases, if they can be swept
    std::optional<KeyRange> banded{};  // the first choice, if the tally is to have bands
    bool counts_failures = false;      // one that is not fatal then ends no batch

    std::uint64_t number_at(std::uint64_t index) const;
    // The first of its own that has this number or a later one.
    std::uint64_t index_of(std::uint64_t number) const;
    std::uint64_t limit() const { return index_of(numbering.span); }
};

// The bands split the keys as evenly as they can.
std::size_t band_count(const KeyRange& keys);
std::size_t band_of(const KeyRange& keys, Int key);
Int band_start(const KeyRange& keys, std::size_t band);

void add_to_band(Tally& tally, const KeyRange& keys, Int key, const Band& more);

}  // namespace lockstep::detail
