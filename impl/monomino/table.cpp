#include "impl/monomino/table.hpp"

#include "impl/monomino/stretches.hpp"

#include <algorithm>
#include <cassert>
#include <map>
#include <unordered_map>

namespace lockstep::monomino::impl {
namespace {

constexpr std::size_t move_count = 11;

template <Variant Rule>
constexpr std::array<Piece, move_count> moves = [] {
    std::array<Piece, move_count> all{};
    std::size_t count = 0;
    for (int lane = 0; lane < lanes; ++lane) {
        all[count++] = piece_in_lane(single, lane);
        all[count++] = piece_in_lane(upright, lane);
        if (lane + 1 < lanes) all[count++] = piece_in_lane(lying<Rule>, lane);
    }
    return all;
}();

struct Edge {
    std::uint32_t next;
    int points;
};

struct Node {
    Word board;
    std::array<Edge, move_count> edges{};
};

// Breadth first, which puts the boards that games visit most near each other in memory.
template <Variant Rule>
std::vector<Node> reachable_boards() {
    std::vector<Node> nodes = {{0}};
    std::unordered_map<Word, std::uint32_t> numbers = {{0, 0}};
    for (std::size_t from = 0; from < nodes.size(); ++from) {
        for (std::size_t move = 0; move < move_count; ++move) {
            Word board = nodes[from].board;
            int points = 0;
            play<Rule>(board, points, moves<Rule>[move], [](Event) {});
            const auto [known, is_new] = numbers.try_emplace(board, nodes.size());
            if (is_new) nodes.push_back({board});
            nodes[from].edges[move] = {known->second, points};
        }
    }
    return nodes;
}

// Moore's refinement: boards stay in one class while they agree on the tile count, and on every
// move's points and next class. Classes are numbered in order of their first board.
std::vector<std::uint32_t> merge_equivalent(const std::vector<Node>& nodes) {
    std::vector<std::uint32_t> classes(nodes.size(), 0);
    for (std::size_t known = 1;;) {
        std::map<std::array<std::uint32_t, move_count + 1>, std::uint32_t> numbers;
        std::vector<std::uint32_t> refined;
        for (const Node& node : nodes) {
            std::array<std::uint32_t, move_count + 1> behaviour{};
            std::ranges::transform(node.edges, behaviour.begin(), [&](Edge edge) {
                return classes[edge.next] << Automaton::point_bits |
                       static_cast<std::uint32_t>(edge.points);
            });
            behaviour.back() = static_cast<std::uint32_t>(std::popcount(tiles_of(node.board)));
            refined.push_back(numbers.try_emplace(behaviour, numbers.size()).first->second);
        }
        classes = std::move(refined);
        if (numbers.size() == known) return classes;
        known = numbers.size();
    }
}

}  // namespace

const Automaton& Automaton::of(Variant variant) {
    if (variant == Variant::blocks_fall) {
        static const Automaton falling(std::integral_constant<Variant, Variant::blocks_fall>{});
        return falling;
    }
    static const Automaton shifting(std::integral_constant<Variant, Variant::rows_shift>{});
    return shifting;
}

template <Variant Rule>
Automaton::Automaton(std::integral_constant<Variant, Rule> /*rule*/) {
    const std::vector<Node> nodes = reachable_boards<Rule>();
    const std::vector<std::uint32_t> classes = merge_equivalent(nodes);
    const std::size_t count = std::ranges::max(classes) + 1;
    assert(count << point_bits <= UINT16_MAX);
    tiles_.resize(count);
    entries_.resize(count * move_count);
    for (std::size_t i = 0; i < nodes.size(); ++i) {
        tiles_[classes[i]] = static_cast<std::uint8_t>(std::popcount(tiles_of(nodes[i].board)));
        for (std::size_t move = 0; move < move_count; ++move) {
            const Edge edge = nodes[i].edges[move];
            assert(edge.points < 1 << point_bits);
            entries_[move * count + classes[i]] = static_cast<Entry>(
                classes[edge.next] << point_bits | static_cast<std::uint32_t>(edge.points));
        }
    }
    for (const Block block : placements()) {
        for (const Side side : sides) {
            const Word bits = pieces<Rule>[index_of(block)][side].bits;
            const auto move =
                std::ranges::find(moves<Rule>, bits, &Piece::bits) - moves<Rule>.begin();
            rows_[index_of(block)][side] = &entries_[static_cast<std::size_t>(move) * count];
        }
    }
}

Answer Table::solve(const Case& input) const {
    constexpr std::size_t stretches = 4;
    const Automaton& automaton = Automaton::of(variant_);
    const auto apply = [&](GameState& game, Block block) { automaton.apply(game, block); };
    if (input.blocks.size() < long_game) {
        return automaton.answer(play_in_order(GameState(), input.blocks, apply));
    }
    const auto side_by_side = [&](const Block* first, std::size_t stride, std::size_t count,
                                  GameState* states) {
        std::array<GameState, stretches> games;  // a copy, which can stay in registers
        std::copy_n(states, stretches, games.begin());
        for (std::size_t at = 0; at < count; ++at) {
#pragma GCC unroll 4
            for (std::size_t i = 0; i < stretches; ++i) apply(games[i], first[i * stride + at]);
        }
        std::ranges::copy(games, states);
    };
    return automaton.answer(play_in_stretches<stretches>(input.blocks, apply, side_by_side));
}

}  // namespace lockstep::monomino::impl
