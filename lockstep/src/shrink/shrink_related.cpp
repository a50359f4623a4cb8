#include "lockstep/src/shrink/shrink_passes.hpp"

#include <algorithm>
#include <map>
#include <tuple>

// Passes for numbers that cannot go down one at a time.

namespace lockstep::detail::choice_edits {
namespace {

// Calls `edit` for each number that could be lowered, with each of the next few such numbers, and
// then with the last one like it that is at its simplest.
void for_each_pair(Driver& driver, const std::function<void(std::size_t, std::size_t)>& edit) {
    constexpr int most_partners = 8;
    const auto is_open = [&](std::size_t i) { return i < driver.size() && can_lower(driver[i]); };
    for (std::size_t i = 0; i < driver.size(); ++i) {
        int partners = 0;
        for (std::size_t j = i + 1; j < driver.size() && is_open(i) && partners < most_partners;
             ++j) {
            if (!is_open(j)) continue;
            ++partners;
            edit(i, j);
        }
        if (!is_open(i)) continue;
        std::size_t j = driver.size() - 1;
        while (j > i && !(driver[j].is_simplest() && are_alike(driver[i], driver[j]))) --j;
        if (j > i) edit(i, j);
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

// Two numbers whose difference matters.
void lower_pairs(Driver& driver) {
    for_each_pair(driver, [&](std::size_t i, std::size_t j) { lower_together(driver, {i, j}); });
}

// Three or more that must stay close, such as consecutive keys.
void lower_largest(Driver& driver) {
    constexpr std::size_t most_apart = 8;
    Positions positions = lowerable_positions(driver);
    std::ranges::stable_sort(positions, std::greater(),
                             [&](std::size_t i) { return distance_of(driver[i]); });
    Positions largest;
    for (const std::size_t i : positions) {
        largest.push_back(i);
        const bool is_all = largest.size() == positions.size();
        if (largest.size() > 2 && (largest.size() <= most_apart || is_all)) {
            lower_together(driver, largest);
        }
    }
}

// Numbers on both sides of 0 whose order matters: -1, 0, 1 becomes 0, 1, 2.
void shift_numbers(Driver& driver) {
    const Positions positions = lowerable_positions(driver);
    if (positions.empty()) return;
    const Choice first = driver[positions.front()];
    Values values = driver.values();
    for (std::size_t i = positions.front(); i < values.size(); ++i) {
        if (are_alike(first, driver[i])) values[i] -= first.value - first.simplest();
    }
    driver.attempt(values);
}

// Numbers whose sum matters: the first gives to a later one, until it can be deleted.
void move_amounts(Driver& driver) {
    for_each_pair(driver, [&](std::size_t i, std::size_t j) {
        if (are_alike(driver[i], driver[j])) move_amount(driver, i, j);
    });
}

// Many numbers whose sum matters: the last few take all of it.
void gather_amounts(Driver& driver) {
    constexpr std::size_t fewest = 8;  // pairs do better for fewer
    const Positions positions = lowerable_positions(driver);
    const auto gathers = [&](std::size_t begin, std::size_t end) {
        if (end - begin < fewest || positions[end - 1] >= driver.size()) return false;
        const Choice kind = driver[positions[end - 1]];
        const Int simplest = kind.simplest();
        Positions alike;
        Values values = driver.values();
        Int total = 0;
        for (std::size_t i = end; i-- > begin;) {
            if (!are_alike(kind, driver[positions[i]])) continue;
            alike.push_back(positions[i]);
            total += values[positions[i]] - simplest;
        }
        for (const std::size_t i : alike) {
            values[i] = std::clamp(simplest + total, kind.low, kind.high);
            total -= values[i] - simplest;
        }
        return driver.attempt(values);
    };
    try_halves(0, positions.size(), gathers, short_patience);
}

// A number that can go down only if a later one gets less simple: the factors of a product, or
// 1 > 0, which becomes 0 > -1.
void trade_numbers(Driver& driver) {
    for_each_pair(driver, [&](std::size_t i, std::size_t j) {
        const Choice first = driver[i];
        const Choice second = driver[j];
        const auto works = [&](Int lower, Int other) {
            Values values = driver.values();
            values[i] = lower;
            values[j] = other;
            return second.allows(other) && other != second.value && driver.attempt(values);
        };
        const Int offset = first.value - first.simplest();
        if (works(first.simplest(), second.value - offset)) return;
        const Int farthest = second.value < 0 ? second.low : second.high;
        if (works(first.value - (offset > 0 ? 1 : -1), farthest) && i < driver.size()) {
            lower_number(driver, i);
        }
    });
}

}  // namespace lockstep::detail::choice_edits
