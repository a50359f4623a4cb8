#include <lockstep/random.hpp>

#include "lockstep/src/support/text.hpp"

#include <fmt/format.h>

#include <climits>
#include <stdexcept>

namespace lockstep::detail {

void refuse_count(const char* call, Int count) {
    throw std::invalid_argument(fmt::format(
        "Random::{} was given {} choices, but needs from 1 to 4294967296", call, count));
}

void refuse_range(const char* call, Int low, Int high) {
    throw std::invalid_argument(fmt::format("Random::{}({}, {}) needs {} <= low <= high <= {}",
                                            call, low, high, INT_MIN, INT_MAX));
}

void refuse_weights(std::span<const int> weights) {
    std::vector<std::string> shown;
    for (const int weight : weights) shown.push_back(std::to_string(weight));
    throw std::invalid_argument(
        fmt::format("Random::weighted({{{}}}) needs no negative weight, and a sum from 1 to {}",
                    joined(shown), INT_MAX));
}

}  // namespace lockstep::detail
