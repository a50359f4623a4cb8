#pragma once

#include "lockstep/src/adapters/bench/results.hpp"

#include <string>
#include <vector>

// Compares two runs by their ratios to the oracle, which depend far less than times do on the
// machine and on what else it is doing.

namespace lockstep::detail::bench {

struct Change {
    Result saved;
    Result now;

    // The change, as a fraction, that the two runs' spreads could explain.
    double noise() const;
    bool slower() const { return saved.ratio > now.ratio * (1 + noise()); }
    bool faster() const { return now.ratio > saved.ratio * (1 + noise()); }
};

// One for each engine and workload that both runs have.
std::vector<Change> changes_between(const Results& saved, const Results& now);

std::string changes_table(const std::vector<Change>& changes);

}  // namespace lockstep::detail::bench
