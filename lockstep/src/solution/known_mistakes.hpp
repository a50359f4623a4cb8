#pragma once

#include "lockstep/src/solution/subject.hpp"

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace lockstep::detail {

// A game's mutants, as models of what a program may have got wrong. They run in workers, and one
// that crashes or hangs is dropped for good.
class KnownMistakes {
public:
    explicit KnownMistakes(const ErasedGame& game);

    std::vector<EngineId> mutants() const { return alive_; }

    // One answer for each sample; nothing if the mutant died.
    std::optional<std::vector<std::string>> answers(EngineId mutant,
                                                    std::span<const Sample> samples);

    // The smallest input, found from this one, on which the mutant is wrong; nothing if it is right
    // on this one.
    std::optional<Sample> shrink(EngineId mutant, const Sample& sample);

private:
    std::optional<std::string> contained(EngineId mutant, std::span<const Sample> samples,
                                         const std::function<std::string(Beacon&)>& work);

    const ErasedGame& game_;
    std::vector<EngineId> alive_;
};

}  // namespace lockstep::detail
