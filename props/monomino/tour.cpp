#include "props/monomino/tour.hpp"

#include <optional>

namespace lockstep::monomino {
namespace {

// Takes new transitions while there are any at hand, and otherwise the shortest detour it can see.
class Tourist {
public:
    explicit Tourist(const StateGraph& graph) : graph_(graph), taken_(graph.states()) {}

    std::vector<Moves> tour() && {
        // The deepest states first: the ways to them use up the shallow ones.
        for (auto target = static_cast<State>(graph_.states()); target-- > 0;) {
            while (has_new_move(target)) {
                travel_to(target);
                while (legs_.back().size() + longest_detour < puzzle_blocks && explore()) {
                }
            }
        }
        return std::move(legs_);
    }

private:
    static constexpr std::size_t longest_detour = 3;
    static constexpr unsigned all_moves = (1U << board_moves) - 1;

    bool has_new_move(State state) const { return taken_[state] != all_moves; }

    void take(BoardMove move) {
        taken_[here_] |= 1U << move;
        legs_.back().push_back(move);
        here_ = graph_.next(here_, move);
    }

    void travel_to(State target) {
        Moves way;
        graph_.append_way_home(here_, way);
        graph_.append_way_to(target, way);
        if (legs_.back().size() + way.size() + longest_detour >= puzzle_blocks) {
            legs_.emplace_back();
            here_ = 0;
            way.clear();
            graph_.append_way_to(target, way);
        }
        for (const BoardMove move : way) take(move);
    }

    // A move after which a new one is at most `distance` moves away.
    std::optional<BoardMove> move_towards_new(State from, std::size_t distance) const {
        for (BoardMove move = 0; move < board_moves; ++move) {
            const State next = graph_.next(from, move);
            if (distance == 0 ? has_new_move(next)
                              : move_towards_new(next, distance - 1).has_value()) {
                return move;
            }
        }
        return std::nullopt;
    }

    bool explore() {
        for (BoardMove move = 0; move < board_moves; ++move) {
            if ((taken_[here_] >> move & 1) != 0) continue;
            take(move);
            return true;
        }
        for (std::size_t distance = 0; distance + 1 < longest_detour; ++distance) {
            if (const auto move = move_towards_new(here_, distance)) {
                take(*move);
                return true;
            }
        }
        return false;
    }

    const StateGraph& graph_;
    std::vector<unsigned> taken_;  // for each state, a bit for each move
    std::vector<Moves> legs_{1};
    State here_ = 0;
};

}  // namespace

const std::vector<Moves>& tour_of(Variant variant) {
    static std::array<std::vector<Moves>, 2> tours;
    std::vector<Moves>& tour = tours[static_cast<std::size_t>(variant)];
    if (tour.empty()) tour = Tourist(StateGraph::of(variant)).tour();
    return tour;
}

}  // namespace lockstep::monomino
