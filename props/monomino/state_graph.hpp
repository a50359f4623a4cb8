#pragma once

#include "props/monomino/masks.hpp"
#include "props/monomino/moves.hpp"

#include <cstddef>
#include <cstdint>
#include <vector>

namespace lockstep::monomino {

using State = std::uint16_t;  // 0 is the empty board
using Moves = std::vector<BoardMove>;

struct Transition {
    State from;
    BoardMove move;
};

// Every state that one board can reach, as tiles and flat links, found by playing the oracle.
// States are numbered breadth first, so a higher number is never nearer the empty board.
class StateGraph {
public:
    // Built on first use.
    static const StateGraph& of(Variant variant);

    std::size_t states() const { return nodes_.size(); }
    std::size_t transitions() const { return next_.size(); }
    static std::size_t index(State from, BoardMove move) {
        return std::size_t{from} * board_moves + move;
    }

    State next(State from, BoardMove move) const { return next_[index(from, move)]; }
    int points(State from, BoardMove move) const { return points_[index(from, move)]; }
    Board board(State state) const { return nodes_[state].board; }
    int tiles(State state) const { return count_bits(board(state).tiles); }
    std::size_t depth(State state) const { return nodes_[state].depth; }

    // Appends a shortest way from the empty board to `state`.
    void append_way_to(State state, Moves& moves) const;
    // Appends a shortest way from `state` back to the empty board.
    void append_way_home(State state, Moves& moves) const;

    // The transitions that clear or discard a row, grouped by all that happens in them: which rows
    // go in each wave, what falls, what is left hanging. Most kinds are rare in random play. Each
    // list starts with its shallowest member.
    const std::vector<std::vector<Transition>>& kinds() const { return kinds_; }

private:
    struct Node {
        Transition arrival{};
        Board board;
        std::uint8_t depth = 0;
        BoardMove homeward = 0;
    };

    explicit StateGraph(Variant variant);
    void find_ways_home();

    std::vector<Node> nodes_;
    std::vector<State> next_;
    std::vector<std::uint8_t> points_;
    std::vector<std::vector<Transition>> kinds_;
};

}  // namespace lockstep::monomino
