#include "lockstep/src/shrink/choice_shrinker.hpp"

#include "lockstep/src/shrink/shrink_passes.hpp"

#include <array>
#include <utility>

namespace lockstep::detail {
namespace choice_edits {
namespace {

// They do most of the work, in few runs.
constexpr std::array quick_passes = {
    drop_switches,    drop_discarded, delete_items,          promote_children,
    prune_branches,   zero_numbers,   gather_amounts,        delete_items,
    lower_duplicates, lower_numbers,  descend_foreign_trees,
};

// They seldom work, and cost more the longer the case is.
constexpr std::array slow_passes = {
    delete_in_parallel, delete_columns,      delete_each_item,  promote_descendants,
    sort_items,         delete_and_renumber, delete_neighbours, promote_unmarked,
    swap_spans,         move_items,          lower_pairs,       lower_largest,
    shift_numbers,      move_amounts,        delete_item_pairs, lower_irregular_numbers,
    trade_numbers,      swap_spans_twice,    merge_handles,     delete_before_fault,
    reschedule,
};

// The slow passes wait for as long as the case is getting much shorter.
void run_round(Driver& driver) {
    const std::size_t much_shorter = driver.size() - driver.size() / 8;
    for (const auto pass : quick_passes) pass(driver);
    for (const auto pass : slow_passes) {
        if (driver.size() < much_shorter) return;
        pass(driver);
    }
}

}  // namespace
}  // namespace choice_edits

Record shrink_choices(Record failing, const Replay& replay) {
    choice_edits::Driver driver(std::move(failing), replay);
    try {
        for (std::shared_ptr<const Record> before; before != driver.best();) {
            before = driver.best();
            choice_edits::run_round(driver);
        }
    } catch (const choice_edits::BudgetSpent&) {
        return *driver.best();
    }
    return *driver.best();
}

void lower_choices(Record failing, const Replay& replay, bool in_pairs) {
    using namespace choice_edits;
    Driver driver(std::move(failing), replay);
    for (const auto pass :
         in_pairs ? std::vector{lower_largest, lower_pairs, move_amounts}
                  : std::vector{zero_numbers, gather_amounts, lower_duplicates, lower_numbers}) {
        pass(driver);
    }
}

}  // namespace lockstep::detail
