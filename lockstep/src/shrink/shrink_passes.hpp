#pragma once

#include "lockstep/src/shrink/shrink_driver.hpp"

// Each pass goes over the best record once. Its definition gives the case that it exists for.

namespace lockstep::detail::choice_edits {

// An edit can change how many draws a value takes, and then every later value is read from the
// wrong place. These attempts look at what was drawn, and try again with that put right.

// For an edit at `position` that may leave draws unused, such as a change to an operation with
// fewer arguments.
bool attempt_realigned(Driver& driver, const Values& values, std::size_t position);

// Puts the choices of `inner` in place of those of `outer`. A leaf at a tree's depth limit did not
// draw "leaf or branch?", but higher up it does, and gets the simplest answer.
bool attempt_promoted(Driver& driver, const Span& outer, const Span& inner);

// shrink_numbers.cpp
void zero_numbers(Driver& driver);
void lower_numbers(Driver& driver);

void lower_irregular_numbers(Driver& driver);

// shrink_related.cpp
void lower_duplicates(Driver& driver);
void lower_pairs(Driver& driver);
void lower_largest(Driver& driver);
void gather_amounts(Driver& driver);
void shift_numbers(Driver& driver);
void trade_numbers(Driver& driver);
void move_amounts(Driver& driver);

// shrink_lists.cpp
void delete_items(Driver& driver);
void delete_each_item(Driver& driver);
void sort_items(Driver& driver);
void delete_and_renumber(Driver& driver);
void delete_item_pairs(Driver& driver);
void merge_handles(Driver& driver);
void delete_before_fault(Driver& driver);
void delete_neighbours(Driver& driver);

// shrink_schedules.cpp
void drop_switches(Driver& driver);
void reschedule(Driver& driver);

// shrink_grids.cpp
void delete_in_parallel(Driver& driver);
void delete_columns(Driver& driver);

// shrink_spans.cpp
void drop_discarded(Driver& driver);
void promote_children(Driver& driver);
void promote_descendants(Driver& driver);
void promote_unmarked(Driver& driver);
void prune_branches(Driver& driver);
void swap_spans(Driver& driver);
void swap_spans_twice(Driver& driver);
void move_items(Driver& driver);
void descend_foreign_trees(Driver& driver);

// Lowers the choice at `position` by bisection.
void lower_number(Driver& driver, std::size_t position);
// Takes the same amount from each, so that their differences stay.
void lower_together(Driver& driver, const Positions& positions);

}  // namespace lockstep::detail::choice_edits
