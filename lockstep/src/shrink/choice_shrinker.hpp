#pragma once

#include "lockstep/src/choices/record.hpp"

#include <functional>
#include <optional>

namespace lockstep::detail {

struct Replayed {
    Record record;
    bool fails = false;  // in the same way as the original
};

// Runs the case that these values give. Nothing once the budget is spent.
using Replay = std::function<std::optional<Replayed>(const Values&)>;

// The simplest failing record that editing this one leads to.
Record shrink_choices(Record failing, const Replay& replay);

// One round of only those edits that lower values, for a record whose length is fixed. With
// `in_pairs`, the dearer ones.
void lower_choices(Record failing, const Replay& replay, bool in_pairs);

}  // namespace lockstep::detail
