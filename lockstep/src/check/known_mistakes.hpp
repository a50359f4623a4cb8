#pragma once

#include <lockstep/detail/simulation.hpp>

#include "lockstep/src/search/shrinking.hpp"

#include <map>
#include <string>
#include <vector>

namespace lockstep::detail {

// A game's mutants, as models of what a program may have got wrong. One that crashes or hangs is
// dropped for good.
class KnownMistakes {
public:
    explicit KnownMistakes(const Simulation& game);

    const std::vector<EngineId>& mutants() const { return alive_; }

    // For each of these mutants that survives, its answer to each input.
    std::map<EngineId, std::vector<std::string>> answers(const std::vector<EngineId>& mutants,
                                                         const std::vector<Input>& inputs);

    // A program's runs are dear and ours are cheap, so this comes before the game's shrinkers.
    void take_shortcuts(Shrinker& shrinker);

private:
    // Smaller inputs that share something with this one: a mutant that is wrong on both, or an
    // event that occurs in both. The smallest first.
    std::vector<Input> similar_inputs(const Input& input, const Budget& budget);
    void calibrate_timeout(const std::vector<Input>& inputs);

    const Simulation& game_;
    std::vector<EngineId> alive_;
    Executor executor_;
};

}  // namespace lockstep::detail
