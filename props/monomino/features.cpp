#include "props/monomino/masks.hpp"
#include "props/monomino/parts.hpp"
#include "props/monomino/state_graph.hpp"
#include "props/tick.hpp"

#include <bit>

namespace lockstep::monomino {
namespace {

using Counts = std::span<std::uint64_t>;

void add_row_features(Game<Rules>& game) {
    enum : std::uint8_t {
        one_cleared,
        two_cleared,
        one_discarded,
        two_discarded,
        one_block,
        longest
    };
    game.features({"one row cleared", "two rows cleared at once", "one row discarded",
                   "two rows discarded", "1 block", "10,000 blocks"},
                  [](const Run<Rules>& run, Counts counts) {
                      for (const Frame& frame : run.frames) {
                          const bool several = (frame.rows & (frame.rows - 1)) != 0;
                          const std::size_t kind =
                              frame.phase == Phase::cleared ? one_cleared : one_discarded;
                          tick(counts[kind + (several ? 1 : 0)], frame.rows != 0);
                      }
                      tick(counts[one_block], run.input.blocks.size() == 1);
                      tick(counts[longest], run.input.blocks.size() == puzzle_blocks);
                  });
}

void add_falling_features(Game<Rules>& game) {
    enum : std::uint8_t { second_wave, third_wave, flat_falls, flat_caught };
    game.features(
        {"two waves", "three waves", "flat domino falls", "flat domino stops on one half"},
        [](const Run<Rules>& run, Counts counts) {
            const auto fell = [&](std::size_t i, std::size_t back) {
                return i >= back && run.frames[i - back].phase == Phase::fell;
            };
            for (std::size_t i = 1; i < run.frames.size(); ++i) {
                if (!fell(i, 0)) continue;
                const Side side = run.frames[i].side;
                const Board& is = run.frames[i].boards[side];
                const std::uint32_t moved = is.links & ~run.frames[i - 1].boards[side].links;
                // Waves are two Frames apart.
                tick(counts[second_wave], fell(i, 2));
                tick(counts[third_wave], fell(i, 2) && fell(i, 4));
                tick(counts[flat_falls], moved != 0);
                tick(counts[flat_caught], (moved & overhangs(is)) != 0);
            }
        });
}

// Green's transitions, then blue's.
void add_transition_coverage(Game<Rules>& game, Variant variant) {
    game.coverage(
        "transitions", [variant] { return sides.size() * StateGraph::of(variant).transitions(); },
        [variant](const Run<Rules>& run, Coverage coverage) {
            const StateGraph& graph = StateGraph::of(variant);
            std::array<State, 2> here{};
            for (const Block block : run.input.blocks) {
#pragma GCC unroll 2
                for (const Side side : sides) {
                    const BoardMove move = move_on(side, block);
                    coverage.reach(side * graph.transitions() +
                                   StateGraph::index(here[side], move));
                    here[side] = graph.next(here[side], move);
                }
            }
        });
}

}  // namespace

void add_features(Game<Rules>& game, Variant variant) {
    add_row_features(game);
    if (variant == Variant::blocks_fall) add_falling_features(game);
    add_transition_coverage(game, variant);
}

}  // namespace lockstep::monomino
