#pragma once

#include "lockstep/src/execute/batch.hpp"

#include <cstdint>
#include <optional>
#include <vector>

// Where cases come from.

namespace lockstep::detail {

// Numbers a subject's cases: each depends only on the seed, the subject and its number. Generators
// take turns by weight, so each sees its own ordinals 0, 1, 2, ... without gaps.
class Schedule {
public:
    // With a focus, only the generators that have it.
    Schedule(const SubjectInfo& info, std::uint64_t seed,
             std::optional<Focus> focus = std::nullopt);

    bool empty() const { return turns_.empty(); }
    Seeded case_at(std::uint64_t number) const;

    // As a campaign checks them: with a digest, and thoroughly on a few.
    Source source(Shard shard = {}) const;

private:
    struct Turn {
        std::size_t generator;
        std::uint64_t weight;
        std::uint64_t repeat;  // below the weight
    };

    std::uint64_t seed_;
    std::uint64_t stream_;
    std::vector<Turn> turns_;
};

// Messages call each case by the noun and its index.
Source numbered(std::uint64_t count, std::function<Case(std::uint64_t)> at,
                const std::string& noun = "");
Source source_of(const Case& only);
Source regressions_of(const SubjectInfo& info);

// A seed for a user who gave none.
std::uint64_t fresh_seed();

}  // namespace lockstep::detail
