#pragma once

#include <lockstep/detail/shapes.hpp>

#include <cstddef>
#include <cstdint>
#include <functional>
#include <vector>

// Shrinking as a tree, for a library that runs the test itself. It tries a node's children in
// order, and moves to the first that fails.

namespace lockstep::detail {

struct ShrinkNode {
    // Of the root.
    std::uint64_t seed = 0;
    std::uint64_t ordinal = 0;
    // The way here: the choices that the shrinker started from, and whether each candidate that it
    // tried failed. The root has none of these.
    std::vector<Int128> start;
    std::vector<bool> verdicts;
    std::vector<Int128> choices;
};

// Calls `draw` in the node's case. At the root, it tries further cases while they are rejected, and
// gives false if all are.
bool draw_at(const ShrinkNode& node, const std::function<void()>& draw);

// Some of the children that follow the first `skipped`. None when there are no more.
std::vector<ShrinkNode> children_of(const ShrinkNode& node, std::size_t skipped,
                                    const std::function<void()>& draw);

}  // namespace lockstep::detail
