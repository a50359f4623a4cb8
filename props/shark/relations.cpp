#include "props/shark/grids.hpp"
#include "props/shark/parts.hpp"

namespace lockstep::shark {
namespace {

// Each colour becomes the next of all five, so even a grid of one colour changes.
Case renamed(const Case& input) {
    return make_case(input.grid.size(), max_colours, [&](Position at) {
        const Cell cell = input.grid[at];
        return cell > rainbow ? cell % max_colours + 1 : cell;
    });
}

Reason same_score(const Run<Rules>& original, const Run<Rules>& changed) {
    if (original.answer == changed.answer) return {};
    return "the score is " + std::to_string(original.answer) + ", but " +
           std::to_string(changed.answer) + " once each colour is renamed to the next";
}

}  // namespace

void add_relations(Game<Rules>& game) {
    game.relation("renaming-keeps-score", renamed, same_score);
}

}  // namespace lockstep::shark
