#include <lockstep/detail/checking.hpp>

#include <lockstep/detail/draws.hpp>
#include <lockstep/reader.hpp>

#include "lockstep/src/game/counts.hpp"
#include "lockstep/src/support/unicode.hpp"

#include <cxxabi.h>

#include <algorithm>
#include <bit>
#include <exception>
#include <new>

namespace lockstep::detail {
namespace {

Beacon unwatched;

std::string type_thrown() { return type_name(abi::__cxa_current_exception_type()->name()); }

}  // namespace

Beacon* beacon = &unwatched;

Tally& Tally::operator+=(const Tally& other) {
    cases += other.cases;
    steps += other.steps;
    digest += other.digest;
    features.resize(std::max(features.size(), other.features.size()));
    for (std::size_t i = 0; i < other.features.size(); ++i) features[i] += other.features[i];
    coverage.resize(std::max(coverage.size(), other.coverage.size()));
    for (std::size_t i = 0; i < other.coverage.size(); ++i) coverage[i] |= other.coverage[i];
    for (const auto& [name, count] : other.labels) add_count(labels, name, count);
    for (const auto& [name, count] : other.rejections) add_count(rejections, name, count);
    return *this;
}

std::size_t Tally::covered() const {
    std::size_t points = 0;
    for (const auto word : coverage) points += static_cast<std::size_t>(std::popcount(word));
    return points;
}

Failure failure_from_exception() {
    const Actor actor = beacon->actor;
    std::string what;
    try {
        throw;
    } catch (const std::bad_alloc&) {
        return {actor, property::memory, "ran out of memory"};
    } catch (const std::exception& error) {
        if (actor.role == Role::parser && dynamic_cast<const InputError*>(&error) != nullptr) {
            return {actor, property::refusal, error.what()};
        }
        what = ": " + excerpt(error.what(), 200);
    } catch (...) {
        what = ", which is not a std::exception";
    }
    return {actor, property::crash, "threw " + type_thrown() + what, {}, {}, type_thrown()};
}

}  // namespace lockstep::detail
