#pragma once

#include "lockstep/src/search/confirm.hpp"

#include <optional>

namespace lockstep::detail {

// The simplest case that fails like the finding, among those that editing its choices leads to.
// Nothing if it has no choices, as a file has none. With `isolated`, each run gets a fresh process.
std::optional<TestCase> edit_choices(const Executor& executor, Finding& finding, Budget& budget,
                                     bool isolated, const std::function<void()>& on_wait);

}  // namespace lockstep::detail
