#include "props/monomino/masks.hpp"
#include "props/monomino/parts.hpp"

#include <algorithm>

namespace lockstep::monomino {
namespace {

using Boards = std::array<Board, 2>;

Block transposed(Block block) {
    const Shape shape = block.shape == Shape::horizontal ? Shape::vertical
                        : block.shape == Shape::vertical ? Shape::horizontal
                                                         : Shape::single;
    return {shape, block.y, block.x};
}

Boards swapped(const Boards& boards) { return {boards[blue], boards[green]}; }

Block mirrored_block(Block block) {
    const auto mirror = [&](std::uint8_t lane, Shape wide) {
        return static_cast<std::uint8_t>(lanes - (block.shape == wide ? 2 : 1) - lane);
    };
    return {block.shape, mirror(block.x, Shape::vertical), mirror(block.y, Shape::horizontal)};
}

std::uint32_t mirrored_cells(std::uint32_t cells) {
    std::uint32_t mirrored = 0;
    for (int lane = 0; lane < lanes; ++lane) {
        mirrored |= (cells >> lane & lane_mask(0)) << (lanes - 1 - lane);
    }
    return mirrored;
}

Boards mirrored_boards(const Boards& boards) {
    const auto mirror = [](const Board& board) {
        return Board{mirrored_cells(board.tiles), mirrored_cells(board.links) >> 1};
    };
    return {mirror(boards[green]), mirror(boards[blue])};
}

// Changing every block must change the boards after every move in the same way, and not the answer.
void add_symmetry(Game<Rules>& game, const char* name, Block (*change_block)(Block),
                  Boards (*change_boards)(const Boards&)) {
    const auto transform = [=](Case input) {
        std::ranges::transform(input.blocks, input.blocks.begin(), change_block);
        return input;
    };
    const auto compare = [=](const Run<Rules>& original, const Run<Rules>& changed) -> Reason {
        auto theirs = changed.frames.begin();
        for (const Frame& ours : original.frames) {
            if (!Rules::ends_step(ours)) continue;
            theirs = std::find_if(theirs, changed.frames.end(), Rules::ends_step);
            if (theirs == changed.frames.end()) break;
            if (change_boards(ours.boards) != theirs++->boards) {
                return "the boards do not correspond after block " + std::to_string(ours.block);
            }
        }
        if (original.answer != changed.answer) return "the answer changes";
        return {};
    };
    game.relation(name, transform, compare);
}

}  // namespace

void add_relations(Game<Rules>& game) {
    add_symmetry(game, "transposing-swaps-boards", transposed, swapped);
    add_symmetry(game, "mirroring-mirrors-boards", mirrored_block, mirrored_boards);
}

}  // namespace lockstep::monomino
