#pragma once

#include <lockstep/random.hpp>

#include "lockstep/src/choices/tape.hpp"
#include "lockstep/src/guide/corpus.hpp"

#include <optional>
#include <span>

// Making a new case from a kept one. Only choices are edited, so it is always one that the
// generator could have made.

namespace lockstep::detail {

inline constexpr std::size_t most_added_choices = 16384;

// One or a few random edits. Some take a part of `donor`, which may be the parent.
PartialChoices mutate(const Record& parent, const Record& donor, Random& random);

// For bytes that the code has made from the choices, a unit from each: recoded, reversed, or wider
// than a byte. Nothing if no row of choices could be behind `seen`.
std::optional<PartialChoices> replace_row(const Record& parent, std::string_view seen,
                                          std::string_view wanted, Random& random);

// Looks for one operand among the choices, and puts the other in its place.
PartialChoices satisfy(const Record& parent, const Comparison& comparison, Random& random);

// Puts a few of a dictionary's words into a string.
PartialChoices add_words(const Record& parent, std::span<const std::string> words, Random& random);

// The values of `run`, `times` over. Its wide numbers rise by `step` each time, as a set has no use
// for equal ones.
Values repeated(std::span<const Choice> run, std::size_t times, int step);

// The first of the `count` positions from a random one on, going round, that is `wanted`.
template <class Wanted>
std::optional<std::size_t> pick_where(std::size_t count, Random& random, const Wanted& wanted) {
    if (count == 0) return std::nullopt;
    // A few leaps first, or whatever follows a long run of unwanted ones would be favoured.
    std::size_t at = 0;
    for (int leap = 0; leap < 8; ++leap) {
        at = random.below(count);
        if (wanted(at)) return at;
    }
    for (std::size_t left = count; left > 0; --left, at = at + 1 == count ? 0 : at + 1) {
        if (wanted(at)) return at;
    }
    return std::nullopt;
}

}  // namespace lockstep::detail
