#pragma once

#include "lockstep/src/solution/input_order.hpp"
#include "lockstep/src/solution/known_mistakes.hpp"
#include "lockstep/src/solution/subject.hpp"

#include <cstddef>
#include <optional>
#include <vector>

namespace lockstep::detail {

struct Diagnosis {
    std::vector<EngineId> mutants;  // several only if no input told them apart
    std::size_t inputs = 0;         // on which they and the program gave the same answer
    std::size_t wrong_answers = 0;  // among those
};

// The mutant whose answers are the program's on the witnesses, and on every other input tried.
// A guess would mislead, so with any mismatch or too little evidence there is no diagnosis.
std::optional<Diagnosis> diagnose(const Subject& subject, KnownMistakes& mistakes,
                                  const std::vector<Witness>& witnesses, InputOrder order,
                                  Seconds time);

}  // namespace lockstep::detail
