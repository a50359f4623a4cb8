#pragma once

#include "lockstep/src/choices/record.hpp"

#include <cstdint>
#include <memory>
#include <optional>
#include <unordered_map>

namespace lockstep::detail {

// What each list of values gave when it was replayed.
class ReplayCache {
public:
    using Entry = std::shared_ptr<const Record>;

    // Nothing if the case is new. Null if it has been run, but its record was dropped to save room.
    std::optional<Entry> find(const Values& values) const;
    void add(const Values& values, const Entry& record);

private:
    std::optional<std::uint64_t> hash_as_drawn(const Values& values) const;

    std::unordered_map<std::uint64_t, Entry> records_;
    // The draw that follows each prefix of a short case. With these, lists that differ only in
    // values that are unused, or that do not fit, are known to give the same case.
    std::unordered_map<std::uint64_t, Choice> next_draws_;
    std::size_t choices_kept_ = 0;
};

}  // namespace lockstep::detail
