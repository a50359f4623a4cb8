#include <lockstep/detail/verdict.hpp>

#include <lockstep/detail/draws.hpp>
#include <lockstep/fault.hpp>
#include <lockstep/reader.hpp>

#include "lockstep/src/subject/counts.hpp"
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

bool LOCKSTEP_DETAIL_SAME_LAYOUT() { return true; }

const std::string& Result::excuse() const {
    static const std::string repeated = "it repeats another case";
    if (verdict.is<Repeated>()) return repeated;
    return verdict.is<Rejected>() ? verdict.as<Rejected>()->by : std::get<Unchecked>(verdict).why;
}

std::span<const Failure> Result::failures() const {
    return failed() ? verdict.as<Failed>()->failures : std::span<const Failure>();
}

const Failure* Result::fatal_failure() const {
    const auto all = failures();
    const auto found = std::ranges::find_if(all, is_fatal, &Failure::check);
    return found == all.end() ? nullptr : &*found;
}

void Result::fail(Failure failure) {
    if (!failed()) verdict = Failed();
    std::get<Failed>(verdict).failures.push_back(std::move(failure));
}

Band& Band::operator+=(const Band& other) {
    if (other.failed > 0) {
        first_failed =
            failed == 0 ? other.first_failed : std::min(first_failed, other.first_failed);
        last_failed = failed == 0 ? other.last_failed : std::max(last_failed, other.last_failed);
    }
    cases += other.cases;
    failed += other.failed;
    worst_error = std::max(worst_error, other.worst_error);
    return *this;
}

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
    for (const auto& [name, count] : other.needs) add_count(needs, name, count);
    failed += other.failed;
    repeats += other.repeats;
    without_choices += other.without_choices;
    if (other.worst.error > worst.error) worst = other.worst;
    bands.resize(std::max(bands.size(), other.bands.size()));
    for (std::size_t i = 0; i < other.bands.size(); ++i) bands[i] += other.bands[i];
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
    } catch (const Relayed& relayed) {
        return relayed.failure;
    } catch (const FailedAllocation&) {
        return {actor, checks::crash,   "threw std::bad_alloc, for a fault", {},
                {},    "std::bad_alloc"};
    } catch (const std::bad_alloc&) {
        return {actor, checks::memory, "ran out of memory"};
    } catch (const std::exception& error) {
        const bool reads_input = actor.role == Role::parser || actor.role == Role::framework;
        if (reads_input && dynamic_cast<const InputError*>(&error) != nullptr) {
            return {actor, checks::refusal, error.what()};
        }
        what = ": " + excerpt(error.what(), 200);
    } catch (...) {
        what = ", which is not a std::exception";
    }
    return {actor, checks::crash, "threw " + type_thrown() + what, {}, {}, type_thrown()};
}

}  // namespace lockstep::detail
