#include "props/monomino/state_graph.hpp"

#include "oracle/monomino.hpp"
#include "props/monomino/masks.hpp"

#include <algorithm>
#include <deque>
#include <span>
#include <unordered_map>

namespace lockstep::monomino {
namespace {

// The Frames of the first board, green.
std::span<const Frame> green_frames(std::span<const Frame> frames) {
    return {frames.begin(), std::ranges::find(frames, blue, &Frame::side)};
}

// All that happens in a move, as a number; 0 when the block merely lands.
std::uint64_t kind_of(std::span<const Frame> frames, BoardMove move) {
    if (frames.size() == 2 && frames[1].rows == 0) return 0;
    std::uint64_t kind = 1 + static_cast<std::uint64_t>(move / lanes);
    for (std::size_t i = 1; i < frames.size(); ++i) {
        const Board& was = frames[i - 1].boards[green];
        const Board& is = frames[i].boards[green];
        if (frames[i].phase == Phase::fell) {
            kind = kind << 3 | (is.tiles != was.tiles ? 4U : 0U) |
                   (is.links != was.links ? 2U : 0U) | (overhangs(is) != 0 ? 1U : 0U);
        } else {
            kind = kind << 4 | static_cast<unsigned>(frames[i].rows >> main_row);
        }
    }
    return kind;
}

}  // namespace

const StateGraph& StateGraph::of(Variant variant) {
    if (variant == Variant::blocks_fall) {
        static const StateGraph graph(variant);
        return graph;
    }
    static const StateGraph graph(variant);
    return graph;
}

StateGraph::StateGraph(Variant variant) : nodes_(1) {
    std::deque<oracle::Game> frontier = {oracle::Game(variant)};
    std::unordered_map<std::uint64_t, State> states = {{identity_of({}), 0}};
    std::unordered_map<std::uint64_t, std::size_t> kind_numbers;
    Trace<Frame> trace;
    for (State from = 0; !frontier.empty(); ++from, frontier.pop_front()) {
        for (BoardMove move = 0; move < board_moves; ++move) {
            oracle::Game game = frontier.front();
            trace.restart();
            game.apply(block_for(green, move), trace);
            const auto frames = green_frames(trace.frames());
            const auto [state, is_new] =
                states.try_emplace(identity_of(frames.back().boards[green]), nodes_.size());
            if (is_new) {
                nodes_.push_back({{from, move},
                                  frames.back().boards[green],
                                  static_cast<std::uint8_t>(depth(from) + 1)});
                frontier.push_back(game);
            }
            next_.push_back(state->second);
            points_.push_back(
                static_cast<std::uint8_t>(frames.back().score - frames.front().score));
            if (const std::uint64_t kind = kind_of(frames, move)) {
                const auto [number, is_first] = kind_numbers.try_emplace(kind, kinds_.size());
                if (is_first) kinds_.emplace_back();
                kinds_[number->second].push_back({from, move});
            }
        }
    }
    find_ways_home();
}

// Breadth first again, backwards. The empty board can be reached from every state.
void StateGraph::find_ways_home() {
    std::vector<bool> known(states());
    known[0] = true;
    for (bool grew = true; grew;) {
        const std::vector<bool> nearer = known;
        for (State from = 0; from < static_cast<State>(states()); ++from) {
            for (BoardMove move = 0; move < board_moves && !known[from]; ++move) {
                known[from] = nearer[next(from, move)];
                nodes_[from].homeward = move;
            }
        }
        grew = known != nearer;
    }
}

void StateGraph::append_way_to(State state, Moves& moves) const {
    moves.resize(moves.size() + depth(state));
    for (auto move = moves.rbegin(); state != 0; state = nodes_[state].arrival.from) {
        *move++ = nodes_[state].arrival.move;
    }
}

void StateGraph::append_way_home(State state, Moves& moves) const {
    for (; state != 0; state = next(state, moves.back())) moves.push_back(nodes_[state].homeward);
}

}  // namespace lockstep::monomino
