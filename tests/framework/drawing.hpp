#pragma once

#include <lockstep/gen.hpp>

#include "lockstep/src/choices/draws.hpp"
#include "lockstep/src/choices/tape.hpp"

#include <cstdint>
#include <vector>

// Drawing from a domain outside a property.

namespace lockstep::test {

template <class T>
T value_in_case(const gen::Domain<T>& domain, std::uint64_t ordinal) {
    const detail::CaseScope scope(detail::Seeded{0, ordinal, ordinal * 0x2545f4914f6cdd1d + 1});
    return domain();
}

// The values of a run's first cases.
template <class T>
std::vector<T> sample(const gen::Domain<T>& domain, std::uint64_t cases = 2000) {
    std::vector<T> values;
    while (values.size() < cases) values.push_back(value_in_case(domain, values.size()));
    return values;
}

template <class T>
T replayed(const gen::Domain<T>& domain, const detail::Values& choices) {
    detail::Tape tape;
    tape.replay(choices);
    return value_in_case(domain, 0);
}

}  // namespace lockstep::test
