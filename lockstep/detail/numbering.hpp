#pragma once

#include <lockstep/random.hpp>

#include <array>
#include <bit>
#include <concepts>
#include <cstdint>
#include <string>
#include <vector>

// Every case of a subject, by number. The indices start as one interval, and each choice splits
// what is left equally among its options, the simplest first. So a case is an interval, any index
// leads to one, and a range of indices can be handed out, saved or sharded before anyone knows what
// it holds.

namespace lockstep::detail {

inline constexpr std::uint64_t no_bound = UINT64_MAX;

struct Numbering {
    std::uint64_t span = 0;          // the count of indices; 0 for probes
    std::uint64_t up_to = no_bound;  // items in a list, or branches in a tree
    // The first choice is the size of a case's largest list or tree, from 0 to "this or more".
    std::uint64_t last_size = 0;
    std::uint64_t most_options = no_bound;  // of one choice
    // It gives only the arguments of a sampled case. What the body draws is left to chance.
    bool is_sampled = false;

    bool operator==(const Numbering&) const = default;
};

// The case that has this index. A probe takes it for a seed, and chooses at random.
struct Enumerated {
    Numbering numbering;
    std::uint64_t index = 0;
};

// The options of one choice, as keys. An integer is its own key. Real numbers have consecutive
// ones: 0.0 has 0, -0.0 has -1, and the NaNs lie beyond the infinities.
struct KeyRange {
    enum Kind : std::uint8_t { integers, floats, doubles, lengths };

    Int low = 0;
    Int high = 0;
    Kind kind = integers;

    bool operator==(const KeyRange&) const = default;
};

template <class T>
[[gnu::always_inline]] inline T value_of_key(std::uint64_t key) {
    if constexpr (std::same_as<T, float>) {
        const auto bits = static_cast<std::int32_t>(key);
        return std::bit_cast<float>(bits ^ (bits >> 31 & INT32_MAX));
    } else if constexpr (std::same_as<T, double>) {
        const auto bits = static_cast<std::int64_t>(key);
        return std::bit_cast<double>(bits ^ (bits >> 63 & INT64_MAX));
    } else {
        return static_cast<T>(key);
    }
}

// Where an Enumerated case went.
struct Route {
    std::uint64_t begin = 0;  // its indices
    std::uint64_t end = 0;
    double weight = 1;              // a probe's estimate of the count of cases
    std::uint64_t size = 0;         // of its largest list or tree
    Int first_key = 0;              // of its first choice that had several options
    std::vector<KeyRange> choices;  // a probe's first few of those
    bool has_sizes = false;         // it drew a list or a tree
    bool has_schedule = false;
    bool draws_late = false;  // after its arguments
    bool is_spare = false;    // it is another index's case too, or is out of scope
    bool is_plain = false;    // each argument is a number, and is its own choice
    std::string obstacle;     // why its cases cannot all be numbered
};

// Plain arguments: all the cases in which each has one of a run of keys. They are checked by one
// loop in the user's own file.
struct Box {
    struct Side {
        std::uint64_t first = 0;
        std::uint64_t count = 1;
    };
    static constexpr std::size_t most_sides = 8;

    std::array<Side, most_sides> sides{};
};

using BoxPoint = std::array<std::uint64_t, Box::most_sides>;

// What that loop saw.
struct Swept {
    std::uint64_t failed = 0;
    double worst_error = -1;  // under a tolerance
    BoxPoint worst_at{};
};

}  // namespace lockstep::detail
