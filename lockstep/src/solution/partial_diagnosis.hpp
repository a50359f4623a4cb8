#pragma once

#include "lockstep/src/solution/diagnosis.hpp"
#include "lockstep/src/solution/small_cases.hpp"

namespace lockstep::detail {

// For a program that makes a mutant's mistake only sometimes, or makes another too: the one suspect
// that has its wrong answers on several small inputs.
std::optional<Diagnosis> diagnose_in_part(const Executor& executor, KnownMistakes& mistakes,
                                          const std::vector<EngineId>& suspects,
                                          const SolvedCases& small, Seconds time);

}  // namespace lockstep::detail
