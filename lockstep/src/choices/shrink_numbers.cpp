#include "lockstep/src/choices/shrink_passes.hpp"

#include <algorithm>
#include <bit>
#include <map>
#include <tuple>

namespace lockstep::detail::choice_edits {
namespace {

using Positions = std::vector<std::size_t>;
// Tries the case with some numbers at this distance from their simplest.
using TryDistance = std::function<bool(Int)>;

Int distance_of(const Choice& choice) {
    const Int offset = choice.value - choice.simplest();
    return offset < 0 ? -offset : offset;
}

Int at_distance(const Choice& choice, Int distance) {
    return choice.simplest() + (choice.value < choice.simplest() ? -distance : distance);
}

int bits_in(Int distance) {
    return static_cast<int>(std::bit_width(static_cast<std::uint64_t>(distance)));
}

Positions lowerable_positions(const Driver& driver) {
    Positions positions;
    for (std::size_t i = 0; i < driver.size(); ++i) {
        if (can_lower(driver[i])) positions.push_back(i);
    }
    return positions;
}

// First for the number of bits, since most answers are small.
void bisect_distance(Int good, const TryDistance& works) {
    for (Int bad = 1; good - bad > 1;) {
        const int bits = std::min(2 * bits_in(bad), (bits_in(bad) + bits_in(good)) / 2);
        const Int middle =
            bits_in(good) - bits_in(bad) > 2 ? Int{1} << bits : bad + (good - bad) / 2;
        (works(middle) ? good : bad) = middle;
    }
}

// A number that cannot go down by one or two is most likely at its limit already.
void lower_distance(Int distance, const TryDistance& works) {
    if (works(0) || distance <= 1 || works(1)) return;
    if (distance > 2 && works(distance - 1)) {
        bisect_distance(distance - 1, works);
    } else if (distance > 3 && works(distance - 2)) {
        bisect_distance((distance - 2) / 2 + 1,
                        [&](Int half) { return works(2 * (half - 1) + distance % 2); });
    }
}

// Takes the same amount from each, so that their differences stay.
void lower_together(Driver& driver, const Positions& positions) {
    const auto start = driver.best();
    Int least = Int{1} << 64;
    for (const std::size_t i : positions) {
        if (i >= driver.size() || !can_lower(driver[i])) return;
        least = std::min(least, distance_of(driver[i]));
    }
    lower_distance(least, [&](Int distance) {
        Values values = start->values();
        for (const std::size_t i : positions) {
            const Choice& choice = start->choices[i];
            values[i] = at_distance(choice, distance_of(choice) - least + distance);
        }
        return driver.attempt(values);
    });
}

bool attempt_value(Driver& driver, std::size_t position, Int value) {
    if (position >= driver.size()) return false;
    const Choice& choice = driver[position];
    if (!choice.allows(value) || rank(value) >= rank(choice.value)) return false;
    Values values = driver.values();
    values[position] = value;
    return attempt_realigned(driver, values, position);
}

// Calls `edit` for each number and the next few that could be lowered.
void for_each_pair(Driver& driver, const std::function<void(std::size_t, std::size_t)>& edit) {
    constexpr int most_partners = 8;
    for (std::size_t i = 0; i < driver.size(); ++i) {
        int partners = 0;
        for (std::size_t j = i + 1;
             j < driver.size() && can_lower(driver[i]) && partners < most_partners; ++j) {
            if (!can_lower(driver[j])) continue;
            ++partners;
            edit(i, j);
        }
    }
}

// Takes from the first number what it adds to the second.
void move_amount(Driver& driver, std::size_t from, std::size_t to) {
    const auto start = driver.best();
    const Choice& source = start->choices[from];
    const Choice& target = start->choices[to];
    const Int sign = source.value > source.simplest() ? 1 : -1;
    const auto works = [&](Int amount) {
        Values values = start->values();
        values[from] -= sign * amount;
        values[to] += sign * amount;
        // As an overflowing sum would.
        if (!target.allows(values[to])) values[to] -= sign * (target.high - target.low + 1);
        return driver.attempt(values);
    };
    const Int room = sign > 0 ? target.high - target.value : target.value - target.low;
    const Int most = std::min(room, distance_of(source));
    if (works(distance_of(source)) || most == 0 || works(most)) return;
    largest_amount(most, works);
}

}  // namespace

void lower_number(Driver& driver, std::size_t position) {
    const Choice choice = driver[position];
    if (attempt_value(driver, position, choice.simplest())) return;
    // Numbers that must all differ end among these.
    for (const Int small : {1, -1, 2, -2}) {
        if (attempt_value(driver, position, small)) return;
    }
    lower_distance(distance_of(choice), [&](Int distance) {
        return attempt_value(driver, position, at_distance(choice, distance));
    });
    if (position >= driver.size()) return;
    const Int value = driver[position].value;
    attempt_value(driver, position, value < 0 ? -value : 1 - value);
}

// Thousands of numbers, of which few matter.
void zero_numbers(Driver& driver) {
    const Positions positions = lowerable_positions(driver);
    try_halves(0, positions.size(), [&](std::size_t begin, std::size_t end) {
        Values values = driver.values();
        for (std::size_t i = begin; i < end && positions[i] < values.size(); ++i) {
            values[positions[i]] = driver[positions[i]].simplest();
        }
        return driver.attempt(values);
    });
}

// A number past a limit. Those that moved then go down together, since two that must stay close
// would otherwise take turns for a million steps.
void lower_numbers(Driver& driver) {
    Positions moved;
    for (std::size_t i = 0; i < driver.size(); ++i) {
        if (!can_lower(driver[i])) continue;
        const auto before = driver.best();
        lower_number(driver, i);
        if (driver.best() != before && i < driver.size() && can_lower(driver[i]))
            moved.push_back(i);
    }
    if (moved.size() > 1) lower_together(driver, moved);
}

// A key that is inserted and then looked up.
void lower_duplicates(Driver& driver) {
    std::map<std::tuple<Int, Int, Int>, Positions> equals;
    for (const std::size_t i : lowerable_positions(driver)) {
        equals[{driver[i].value, driver[i].low, driver[i].high}].push_back(i);
    }
    for (const auto& [key, positions] : equals) {
        if (positions.size() < 2) continue;
        lower_together(driver, positions);
        if (positions.back() >= driver.size()) continue;
        const Choice choice = driver[positions.front()];
        const Int mirrored = choice.value < 0 ? -choice.value : 1 - choice.value;
        if (choice.value == 0 || !choice.allows(mirrored)) continue;
        Values values = driver.values();
        for (const std::size_t i : positions) values[i] = mirrored;
        driver.attempt(values);
    }
}

// A multiple of 7, a set bit or a last digit, whose neighbours pass and so mislead bisection.
void lower_irregular_numbers(Driver& driver) {
    constexpr Int longest_stride = 16;
    for (std::size_t i = 0; i < driver.size(); ++i) {
        if (!can_lower(driver[i])) continue;
        const Choice choice = driver[i];
        Int now = distance_of(choice);
        const auto works = [&](Int distance) {
            const bool lowered = attempt_value(driver, i, at_distance(choice, distance));
            if (lowered) now = distance;
            return lowered;
        };
        for (const Int base : {10, 2}) {
            for (Int unit = base; unit < now && !works(now % unit);) unit *= base;
        }
        for (int bit = bits_in(now) - 1; bit >= 0; --bit) works(now & ~(Int{1} << bit));
        for (Int stride = 3; stride <= longest_stride && stride < now; ++stride) {
            if (!works(now - stride)) continue;
            const Int rest = now % stride;
            lower_distance(now / stride, [&](Int count) { return works(rest + count * stride); });
        }
        bisect_distance(now, works);
    }
}

// Two numbers whose difference matters.
void lower_pairs(Driver& driver) {
    for_each_pair(driver, [&](std::size_t i, std::size_t j) { lower_together(driver, {i, j}); });
}

// Numbers whose sum matters: the first gives to a later one, until it can be deleted.
void move_amounts(Driver& driver) {
    for_each_pair(driver, [&](std::size_t i, std::size_t j) {
        if (are_alike(driver[i], driver[j])) move_amount(driver, i, j);
    });
    // The last of its kind may be at its simplest, and so no partner above.
    for (std::size_t i = 0; i < driver.size(); ++i) {
        if (!can_lower(driver[i])) continue;
        std::size_t last = driver.size() - 1;
        while (!are_alike(driver[i], driver[last])) --last;
        if (last > i && driver[last].is_simplest()) move_amount(driver, i, last);
    }
}

}  // namespace lockstep::detail::choice_edits
