#include "props/monomino/masks.hpp"
#include "props/monomino/parts.hpp"

namespace lockstep::monomino {
namespace {

using MoveStep = Step<Rules>;

const Board& board_before(const MoveStep& step) { return step.before.boards[step.after.side]; }
const Board& board_after(const MoveStep& step) { return step.after.boards[step.after.side]; }

Reason placed_tiles_are_added(const MoveStep& step) {
    const auto index = static_cast<std::size_t>(step.after.block - 1);
    if (index >= step.input.blocks.size()) return "the input has no such block";
    const std::uint32_t was = board_before(step).tiles;
    const std::uint32_t is = board_after(step).tiles;
    const std::uint32_t added = is & ~was;
    const std::uint32_t all_but_one = added & (added - 1);
    const bool is_domino = step.input.blocks[index].shape != Shape::single;
    if ((was & ~is) != 0) return "a tile vanished as the block landed";
    if (added == 0 || (all_but_one != 0) != is_domino || (all_but_one & (all_but_one - 1)) != 0) {
        return "the board gained " + std::to_string(count_bits(added)) + " tiles, not " +
               (is_domino ? "2" : "1");
    }
    return {};
}

Reason conservation(const MoveStep& step) {
    const std::uint32_t was = board_before(step).tiles;
    const std::uint32_t is = board_after(step).tiles;
    const std::uint32_t lost = rows_mask(step.after.rows);
    switch (step.after.phase) {
        case Phase::landed: return placed_tiles_are_added(step);
        case Phase::cleared:
            if ((was & lost) != lost) return "a row that was not full was cleared";
            if (is != (was & ~lost)) return "the tiles that vanished are not the cleared rows'";
            return {};
        case Phase::fell:
            for (int lane = 0; lane < lanes; ++lane) {
                if (count_bits(was & lane_mask(lane)) != count_bits(is & lane_mask(lane))) {
                    return "lane " + std::to_string(lane) + " has another number of tiles";
                }
            }
            return {};
        case Phase::finished: break;
    }
    if (count_bits(is) == count_bits(was & ~lost)) return {};
    return "the tiles left and the tiles discarded do not add up";
}

Reason no_block_can_fall(const MoveStep& step) {
    if (step.after.phase == Phase::cleared) return {};
    const Board& board = board_after(step);
    const std::uint32_t carried = board.tiles & cells_above(board.tiles);
    const std::uint32_t held_by_partner =
        (carried & board.links) << 1 | (carried >> 1 & board.links);
    if ((board.tiles & ~carried & ~held_by_partner) == 0) return {};
    return "a block could fall further";
}

Reason no_row_can_fall(const MoveStep& step) {
    if (step.after.phase == Phase::cleared) return {};
    const std::uint32_t tiles = board_after(step).tiles;
    const std::uint32_t occupied = (tiles | tiles >> 1 | tiles >> 2 | tiles >> 3) & lane_mask(0);
    if ((occupied & ~cells_above(occupied)) == 0) return {};
    return "an empty row lies beneath an occupied one";
}

Reason score_arithmetic(const MoveStep& step) {
    const int due = count_bits(step.after.phase == Phase::cleared ? step.after.rows : 0);
    const int gained = step.after.score - step.before.score;
    if (gained == due) return {};
    return "the score changed by " + std::to_string(gained) + ", not " + std::to_string(due);
}

Reason clears_in_main_zone(const MoveStep& step) {
    constexpr int main_zone = (2 << floor_row) - (1 << main_row);
    if ((step.after.rows & ~main_zone) == 0 || step.after.phase != Phase::cleared) return {};
    return "a row outside 6 to 9 was cleared";
}

Reason no_full_row(const MoveStep& step) {
    const std::uint32_t tiles = board_after(step).tiles;
    const std::uint32_t full = tiles & tiles >> 1 & tiles >> 2 & tiles >> 3 & lane_mask(0);
    if (full == 0 || step.after.phase != Phase::finished) return {};
    return "a full row is left";
}

Reason empty_light_zone(const MoveStep& step) {
    const std::uint32_t zone =
        step.after.phase == Phase::finished ? row_mask(light_row) | row_mask(light_row + 1) : 0;
    if ((board_after(step).tiles & zone) == 0) return {};
    return "a tile is left in the light zone";
}

Reason links_join_two_tiles(const MoveStep& step) {
    const Board& board = board_after(step);
    const std::uint32_t pairs = board.tiles & board.tiles >> 1 & ~lane_mask(lanes - 1);
    if ((board.links & ~pairs) != 0) return "a flat link lacks one of its tiles";
    if ((board.links & board.links >> 1) != 0) return "a tile belongs to two flat dominoes";
    return {};
}

Reason boards_are_independent(const MoveStep& step) {
    const Side other = step.after.side == green ? blue : green;
    if (step.after.boards[other] == step.before.boards[other]) return {};
    return "the other board changed";
}

// A type of its own for each check, so that it is inlined into the loop over Frames.
template <Reason (*Check)(const MoveStep&)>
constexpr auto inlined = [](const MoveStep& step) { return Check(step); };

}  // namespace

void add_invariants(Game<Rules>& game, Variant variant) {
    game.invariant("block-conservation", inlined<conservation>);
    if (variant == Variant::blocks_fall) {
        game.invariant("gravity-stability", inlined<no_block_can_fall>);
        game.invariant("links-join-tiles", inlined<links_join_two_tiles>);
    } else {
        game.invariant("gravity-stability", inlined<no_row_can_fall>);
    }
    game.invariant("score-arithmetic", inlined<score_arithmetic>);
    game.invariant("clears-in-rows-6-9", inlined<clears_in_main_zone>);
    game.invariant("no-full-row", inlined<no_full_row>);
    game.invariant("empty-light-zone", inlined<empty_light_zone>);
    game.invariant("independent-boards", inlined<boards_are_independent>);
}

}  // namespace lockstep::monomino
