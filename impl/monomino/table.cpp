#include "impl/monomino/table.hpp"

#include <algorithm>
#include <cassert>
#include <map>
#include <unordered_map>

namespace lockstep::monomino::impl {
namespace {

constexpr std::size_t move_count = 11;
constexpr Variant rule = Variant::blocks_fall;

constexpr std::array<Piece, move_count> moves = [] {
    std::array<Piece, move_count> all{};
    std::size_t count = 0;
    for (int lane = 0; lane < lanes; ++lane) {
        all[count++] = piece_in_lane(single, lane);
        all[count++] = piece_in_lane(upright, lane);
        if (lane + 1 < lanes) all[count++] = piece_in_lane(flat, lane);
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
std::vector<Node> reachable_boards() {
    std::vector<Node> nodes = {{0}};
    std::unordered_map<Word, std::uint32_t> numbers = {{0, 0}};
    for (std::size_t from = 0; from < nodes.size(); ++from) {
        for (std::size_t move = 0; move < move_count; ++move) {
            Word board = nodes[from].board;
            int points = 0;
            play<rule>(board, points, moves[move], [](Event) {});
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

const Automaton& Automaton::instance() {
    static const Automaton automaton;
    return automaton;
}

Automaton::Automaton() {
    const std::vector<Node> nodes = reachable_boards();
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
            const Word bits = pieces<rule>[index_of(block)][side].bits;
            const auto move = std::ranges::find(moves, bits, &Piece::bits) - moves.begin();
            rows_[index_of(block)][side] = &entries_[static_cast<std::size_t>(move) * count];
        }
    }
}

// Each look-up waits for the one before it, so one game leaves the CPU mostly idle. The blocks are
// cut into stretches, which are played side by side on the guess that each starts on empty boards.
Answer Table::solve(const Case& input) {
    constexpr std::size_t stretches = 4;
    const Automaton& automaton = Automaton::instance();
    const std::span<const Block> blocks = input.blocks;
    const std::size_t length = blocks.size() / stretches;
    std::array<Table, stretches> guesses{};
    for (std::size_t at = 0; at < length; ++at) {
#pragma GCC unroll 4
        for (std::size_t i = 0; i < stretches; ++i) {
            guesses[i].apply(automaton, blocks[i * length + at]);
        }
    }
    Table game;
    for (std::size_t i = 0; i < stretches; ++i) {
        game.catch_up(automaton, blocks.subspan(i * length, length), guesses[i]);
    }
    for (const Block block : blocks.subspan(stretches * length)) game.apply(automaton, block);
    return game.answer();
}

// Boards forget their past, after about 15 random blocks. Once the game and a replay of the guess
// are in the same states, the rest of the guess is right. If they never meet, it goes unused.
void Table::catch_up(const Automaton& automaton, std::span<const Block> stretch, Table guess) {
    Table replay;
    for (const Block block : stretch) {
        if (states_ == replay.states_) {
            states_ = guess.states_;
            score_ += guess.score_ - replay.score_;
            return;
        }
        apply(automaton, block);
        replay.apply(automaton, block);
    }
}

Answer Table::answer() const {
    const Automaton& automaton = Automaton::instance();
    return {static_cast<int>(score_),
            automaton.tiles(states_[green]) + automaton.tiles(states_[blue])};
}

}  // namespace lockstep::monomino::impl
