#include <lockstep/detail/checking.hpp>

#include "lockstep/src/support/unicode.hpp"

#include <algorithm>
#include <bit>
#include <exception>
#include <new>

namespace lockstep::detail {

Tally& Tally::operator+=(const Tally& other) {
    cases += other.cases;
    steps += other.steps;
    digest += other.digest;
    features.resize(std::max(features.size(), other.features.size()));
    for (std::size_t i = 0; i < other.features.size(); ++i) features[i] += other.features[i];
    coverage.resize(std::max(coverage.size(), other.coverage.size()));
    for (std::size_t i = 0; i < other.coverage.size(); ++i) coverage[i] |= other.coverage[i];
    return *this;
}

std::size_t Tally::covered() const {
    std::size_t points = 0;
    for (const auto word : coverage) points += static_cast<std::size_t>(std::popcount(word));
    return points;
}

Failure failure_from_exception(EngineId engine) {
    try {
        throw;
    } catch (const std::bad_alloc&) {
        return {engine, property::memory, "ran out of memory"};
    } catch (const std::exception& error) {
        return {engine, property::crash, "threw " + excerpt(error.what(), 200)};
    } catch (...) {
        return {engine, property::crash, "threw something that is not a std::exception"};
    }
}

}  // namespace lockstep::detail
