#pragma once

#include "lockstep/src/choices/shrink_driver.hpp"

// Each pass goes over the best record once. Its definition gives the case that it exists for.

namespace lockstep::detail::choice_edits {

// shrink_numbers.cpp
void zero_numbers(Driver& driver);
void lower_numbers(Driver& driver);
void lower_duplicates(Driver& driver);
void lower_irregular_numbers(Driver& driver);
void lower_pairs(Driver& driver);
void move_amounts(Driver& driver);

// shrink_lists.cpp
void delete_items(Driver& driver);
void sort_items(Driver& driver);
void delete_and_renumber(Driver& driver);
void delete_item_pairs(Driver& driver);
void delete_neighbours(Driver& driver);

// shrink_grids.cpp
void delete_columns(Driver& driver);

// shrink_spans.cpp
void drop_discarded(Driver& driver);
void promote_descendants(Driver& driver);
void prune_branches(Driver& driver);
void swap_spans(Driver& driver);
void descend_foreign_trees(Driver& driver);

// Lowers the choice at `position` by bisection.
void lower_number(Driver& driver, std::size_t position);
// An attempt whose edit at `position` may change how many draws follow it. If it does, this tries
// again with the later draws moved back to the values that they had.
bool attempt_realigned(Driver& driver, const Values& values, std::size_t position);

}  // namespace lockstep::detail::choice_edits
