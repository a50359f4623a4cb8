#include "props/monomino/masks.hpp"
#include "props/monomino/moves.hpp"
#include "props/monomino/parts.hpp"

namespace lockstep::monomino {

// All 40 placements are tried on each board, though a correct board tells only 11 apart: an engine
// that reads the wrong coordinate tells more.
void add_proof(Game<Rules>& game) {
    const auto board = [](const char* name, Side side) {
        return Part<Rules>{name,
                           [side](const Frame& frame) { return identity_of(frame.boards[side]); },
                           [side](const Block& block) { return move_on(side, block); }};
    };
    game.explore(placements(), {board("green", green), board("blue", blue)});
}

}  // namespace lockstep::monomino
