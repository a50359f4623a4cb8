#include "props/monomino/parts.hpp"

namespace lockstep::monomino {

void add_workloads(Game<Rules>& game) {
    const auto uniform_games = [] {
        // A million blocks: too many for the branch predictor to learn.
        Random random(1);
        std::vector<Case> cases(100);
        for (Case& input : cases) input = uniform_case(random, puzzle_blocks);
        return cases;
    };
    game.workload("uniform", uniform_games, [](const Case& input) { return input.blocks.size(); });
}

}  // namespace lockstep::monomino
