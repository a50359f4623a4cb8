#pragma once

#include <lockstep/gen.hpp>
#include <lockstep/random.hpp>

#include "lockstep/src/choices/draws.hpp"
#include "lockstep/src/choices/tape.hpp"
#include "lockstep/src/shrink/choice_shrinker.hpp"
#include "lockstep/src/shrink/shrink_driver.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <numeric>

namespace lockstep::detail::trials {

using Numbers = std::vector<int>;
using Table = std::vector<Numbers>;

// A property, and the shrinking of its first failure. `Generate` takes a Random, or nothing.
template <class Generate, class Fails>
class Trial {
public:
    Trial(Generate generate, Fails fails)
        : generate_(std::move(generate)), fails_(std::move(fails)) {}

    Record find(std::uint64_t seed) {
        for (std::uint64_t ordinal = 0; ordinal < 20'000; ++ordinal) {
            if (Replayed it = run(combine(seed, ordinal), ordinal); it.fails) return it.record;
        }
        throw std::runtime_error("no case fails");
    }

    Replayed replay(const Values& values) {
        tape_.replay(values);
        return run(0, 0);
    }

    auto shrink(Record failing) {
        const Record best = shrink_choices(std::move(failing), [&](const Values& values) {
            return ++runs_ > 20'000 ? std::nullopt : std::optional(replay(values));
        });
        tape_.replay(best.values());
        return draw_case(0, 0);
    }

    int runs() const { return runs_; }

private:
    auto draw_case(std::uint64_t seed, std::uint64_t ordinal) {
        const CaseScope scope(Seeded{0, ordinal, seed});
        if constexpr (std::invocable<Generate, Random&>) {
            return generate_(CaseScope::random());
        } else {
            return generate_();
        }
    }

    Replayed run(std::uint64_t seed, std::uint64_t ordinal) {
        try {
            const bool fails = fails_(draw_case(seed, ordinal));
            return {tape_.record(), fails};
        } catch (const Rejection&) {
            return {tape_.record(), false};
        }
    }

    Tape tape_;
    Generate generate_;
    Fails fails_;
    int runs_ = 0;
};

// From each of several seeds.
template <class Generate, class Fails, class T>
void expect_smallest(const Generate& generate, const Fails& fails, const T& smallest,
                     int most_runs) {
    for (std::uint64_t seed = 0; seed < 10; ++seed) {
        Trial trial(generate, fails);
        EXPECT_EQ(trial.shrink(trial.find(seed)), smallest) << "seed " << seed;
        EXPECT_LE(trial.runs(), most_runs) << "seed " << seed;
    }
}

inline Numbers numbers(Random& random, int count, int high) {
    Numbers list(static_cast<std::size_t>(count));
    for (int& value : list) value = random.between(0, high);
    return list;
}

inline Table table(Random& random, int rows, int columns, int high) {
    Table cells(static_cast<std::size_t>(rows));
    for (Numbers& row : cells) row = numbers(random, columns, high);
    return cells;
}

inline bool has(const Numbers& list, int value) { return std::ranges::count(list, value) > 0; }

inline bool has_cell(const Table& cells, int value) {
    return std::ranges::any_of(cells, [&](const Numbers& row) { return has(row, value); });
}

inline std::int64_t sum_of(const Numbers& list) {
    return std::accumulate(list.begin(), list.end(), std::int64_t{0});
}

// Whether a 9 lies above and to the left of an 8.
inline bool has_diagonal(const Table& cells) {
    for (std::size_t row = 1; row < cells.size(); ++row) {
        for (std::size_t column = 1; column < cells[row].size(); ++column) {
            if (cells[row - 1][column - 1] == 9 && cells[row][column] == 8) return true;
        }
    }
    return false;
}

// A foreign generator, whose children of n are 0, n / 2 and n - 1.
inline int foreign_number(int start) {
    draw_shrink_path(
        [](void* tree, std::size_t child) {
            int& value = *static_cast<int*>(tree);
            if (value == 0 || child > 2) return false;
            value = std::array{0, value / 2, value - 1}[child];
            return true;
        },
        &start);
    return start;
}

}  // namespace lockstep::detail::trials
