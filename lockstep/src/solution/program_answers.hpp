#pragma once

#include "lockstep/src/search/search.hpp"

#include <functional>
#include <vector>

namespace lockstep::detail {

// Runs the program on the chosen inputs, for its answers alone. `visit` gets each one's index among
// `inputs`.
void for_each_answer(const Executor& executor, const std::vector<TestCase>& inputs,
                     const std::vector<std::size_t>& chosen, Budget& budget,
                     const std::function<void(std::size_t, const Outcome&)>& visit);

}  // namespace lockstep::detail
