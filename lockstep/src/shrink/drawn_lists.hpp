#pragma once

#include "lockstep/src/shrink/shrink_driver.hpp"

#include <optional>

namespace lockstep::detail::choice_edits {

// Where the items of a list lie among the choices.
struct DrawnList {
    struct Cut {
        std::size_t position;
        Int items_before;
    };

    // Part i lies between cuts i and i + 1. It is one item, unless the list is long and uneven.
    std::vector<Cut> cuts;
    // The choice that says how many items there are. A list of "one more?" has none.
    std::optional<std::size_t> length;
    Int spare = 0;  // how many items it can lose

    std::size_t parts() const { return cuts.size() - 1; }
    Int items(std::size_t begin, std::size_t end) const {
        return cuts[end].items_before - cuts[begin].items_before;
    }
    // With the parts from `begin` up to `end` deleted, and the length to match.
    Values without(Values values, std::size_t begin, std::size_t end) const;
};

// Whether it is small enough to count what follows it.
bool could_be_length(const Driver& driver, std::size_t position);

std::vector<DrawnList> marked_lists(const Driver& driver);

// The lists that spans mark, and then those that follow a length. `edit` may change the best record
// from the list's start on.
void for_each_list(Driver& driver, const std::function<void(const DrawnList&)>& edit);

}  // namespace lockstep::detail::choice_edits
