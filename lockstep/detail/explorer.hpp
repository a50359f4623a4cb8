#pragma once

#include <lockstep/detail/comparison.hpp>
#include <lockstep/detail/definition.hpp>
#include <lockstep/detail/key_set.hpp>
#include <lockstep/detail/verdict.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <unordered_set>
#include <vector>

namespace lockstep::detail {

// Tries every move in every reachable pair of oracle and engine states. Breadth first, so the first
// failure has a shortest input.
template <HasMoves R>
class Explorer {
    using Frame = FrameOf<R>;
    using Move = typename R::Move;

public:
    Explorer(const Definition<R>& game, EngineId engine, std::size_t part)
        : game_(game), engine_id_(engine), part_(part) {}

    Exploration run(std::optional<std::uint64_t> stop_at) {
        begin_item(0);
        keep_if_new(0, 0, start_of<R>(R::case_of({})));
        std::uint64_t tried = 0;
        for (std::size_t node = 0; node < nodes_.size(); ++node) {
            std::vector<Move> path = path_to(node);
            path.emplace_back();
            for (std::size_t move = 0; move < game_.alphabet.size(); ++move, ++tried) {
                path.back() = game_.alphabet[move];
                const auto input = R::case_of(path);
                begin_item(tried);
                if (tried == stop_at || !holds(node, path.back(), input)) {
                    result_.counterexample = R::print(input);
                    result_.moves = path.size();
                    return result_;
                }
                const auto frames = expected_.frames.frames();
                keep_if_new(node, move, frames.empty() ? nodes_[node].frame : frames.back());
            }
            count(nodes_[node]);
        }
        return result_;
    }

private:
    struct Node {
        std::size_t parent;
        std::size_t move;
        Frame frame;
    };

    bool holds(std::size_t node, const Move& move, const typename R::Case& input) {
        try {
            expected_.restart();
            enter({oracle_id});
            oracle_->apply(node, move, expected_);
            actual_.restart(frame_allowance(expected_.frames.frames().size()));
            enter({engine_id_});
            engine_->apply(node, move, actual_);
            enter(Role::rules);
        } catch (...) {
            return false;  // checking the counterexample reports what was thrown
        }
        const auto broken = [&](const auto& invariant) {
            enter(Role::invariant, static_cast<std::size_t>(&invariant - game_.invariants.data()));
            return invariant(input, nodes_[node].frame, expected_.frames.frames()).has_value();
        };
        return !first_divergence(game_.engines[oracle_id], expected_, game_.engines[engine_id_],
                                 actual_) &&
               same_answer<R>(oracle_->answer(), engine_->answer()) &&
               std::ranges::none_of(game_.invariants, broken);
    }

    void keep_if_new(std::size_t parent, std::size_t move, const Frame& frame) {
        enter(Role::rules);
        if (!seen_.insert(oracle_->key(part_), engine_->key(part_))) return;
        oracle_->keep();
        engine_->keep();
        nodes_.push_back(Node{parent, move, frame});
    }

    std::vector<Move> path_to(std::size_t node) const {
        std::vector<Move> path;
        for (; node != 0; node = nodes_[node].parent) {
            path.push_back(game_.alphabet[nodes_[node].move]);
        }
        std::ranges::reverse(path);
        return path;
    }

    // Called once every move from the node has been checked.
    void count(const Node& node) {
        const Part<R>& part = game_.parts[part_];
        ++result_.pairs;
        if (part.state_of && !counted_.insert(part.state_of(node.frame)).second) return;
        ++result_.states;
        result_.transitions += move_kinds_;
    }

    std::size_t count_move_kinds() const {
        const auto& kind_of = game_.parts[part_].move_kind;
        if (!kind_of) return game_.alphabet.size();
        std::unordered_set<std::size_t> kinds;
        for (const Move& move : game_.alphabet) kinds.insert(kind_of(move));
        return kinds.size();
    }

    const Definition<R>& game_;
    EngineId engine_id_;
    std::size_t part_;
    std::size_t move_kinds_ = count_move_kinds();
    std::unique_ptr<StateStore<R>> oracle_ = game_.engines[oracle_id].states();
    std::unique_ptr<StateStore<R>> engine_ = game_.engines[engine_id_].states();
    Recording<R> expected_;
    Recording<R> actual_;
    std::vector<Node> nodes_;
    KeyPairSet seen_;
    std::unordered_set<std::uint64_t> counted_;
    Exploration result_;
};

}  // namespace lockstep::detail
