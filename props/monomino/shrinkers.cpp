#include "props/monomino/parts.hpp"
#include "props/monomino/state_graph.hpp"

#include <algorithm>

// A case is simpler when it is shorter, or as long but with a block earlier in placements().
// Deleting blocks alone gets stuck, since each one shapes the board for the next; the state graph
// knows other ways to the same board.

namespace lockstep::monomino {
namespace {

// Passes whose cost grows faster than the length wait until the case is this short.
constexpr std::size_t short_case = 24;

Case way_to(const StateGraph& graph, Side side, State state) {
    Moves moves;
    graph.append_way_to(state, moves);
    Case input;
    input.blocks.reserve(moves.size() + 1);
    for (const BoardMove move : moves) input.blocks.push_back(block_for(side, move));
    return input;
}

struct Stretch {
    std::size_t begin;
    std::size_t end;
};

// Each stretch of the case, after a shortest way to the state that one board was in before it.
Candidates<Case> shortcuts(const StateGraph& graph, const Case& input,
                           std::vector<Stretch> stretches) {
    std::vector<std::array<State, 2>> states(1);
    for (const Block block : input.blocks) {
        const auto [on_green, on_blue] = states.back();
        states.push_back({graph.next(on_green, move_on(green, block)),
                          graph.next(on_blue, move_on(blue, block))});
    }
    const std::size_t count = 2 * stretches.size();
    return {count,
            [&graph, input, states = std::move(states),
             stretches = std::move(stretches)](std::size_t i) -> std::optional<Case> {
                const auto [begin, end] = stretches[i / 2];
                const Side side = sides[i % 2];
                Case shorter = way_to(graph, side, states[begin][side]);
                const auto kept = std::span(input.blocks).subspan(begin, end - begin);
                shorter.blocks.insert(shorter.blocks.end(), kept.begin(), kept.end());
                if (shorter.blocks.size() >= input.blocks.size()) return std::nullopt;
                return shorter;
            }};
}

// A failure is usually in the last move or just before it.
Candidates<Case> shortcuts_to_the_end(const StateGraph& graph, const Case& input) {
    const std::size_t length = input.blocks.size();
    std::vector<Stretch> stretches;
    for (std::size_t kept = 1; kept <= 2 && kept < length; ++kept) {
        stretches.push_back({length - kept, length});
    }
    return shortcuts(graph, input, std::move(stretches));
}

Candidates<Case> shortcuts_anywhere(const StateGraph& graph, const Case& input) {
    const std::size_t length = input.blocks.size();
    std::vector<Stretch> stretches;
    for (std::size_t kept = 1; kept < length && length <= short_case; ++kept) {
        for (std::size_t end = length; end >= kept; --end) stretches.push_back({end - kept, end});
    }
    return shortcuts(graph, input, std::move(stretches));
}

Candidates<Block> simpler_blocks(Block block) {
    return shrink::among(std::vector(placements().begin(), std::ranges::find(placements(), block)));
}

// Only towards lane 0 and the single tile: few candidates, for long cases and slow programs.
Candidates<Block> nearby_simpler_blocks(Block block) {
    std::vector<Block> blocks;
    if (block.x != 0) blocks.push_back({block.shape, 0, block.y});
    if (block.y != 0) blocks.push_back({block.shape, block.x, 0});
    if (block.shape != Shape::single) blocks.push_back({Shape::single, block.x, block.y});
    return shrink::among(std::move(blocks));
}

// One block removed and another changed, as when a domino can do the work of two tiles.
Candidates<Case> merges(const Case& input) {
    const std::size_t length = input.blocks.size();
    if (length < 2 || length > short_case) return {};
    return {
        length * (length - 1) * placements().size(), [input, length](std::size_t i) {
            Case shorter = input;
            shorter.blocks.erase(shorter.blocks.begin() + static_cast<std::ptrdiff_t>(i % length));
            i /= length;
            shorter.blocks[i % (length - 1)] = placements()[i / (length - 1)];
            return shorter;
        }};
}

// Other transitions, nearer the empty board, that may show the same failure: up to `most` of each
// kind, the shortest cases first.
Candidates<Case> shallower_transitions(const StateGraph& graph, const Case& input,
                                       std::size_t most) {
    if (input.blocks.size() > short_case) return {};
    std::vector<Transition> shallower;
    for (const auto& kind : graph.kinds()) {
        for (const Transition transition : std::span(kind).first(std::min(most, kind.size()))) {
            if (graph.depth(transition.from) + 1 >= input.blocks.size()) break;
            shallower.push_back(transition);
        }
    }
    std::ranges::stable_sort(shallower, {}, &Transition::from);
    const std::size_t count = 2 * shallower.size();
    return {count, [&graph, shallower = std::move(shallower)](std::size_t i) {
                const Side side = sides[i % 2];
                Case shorter = way_to(graph, side, shallower[i / 2].from);
                shorter.blocks.push_back(block_for(side, shallower[i / 2].move));
                return shorter;
            }};
}

}  // namespace

void add_shrinkers(Game<Rules>& game, Variant variant) {
    const auto graph = [variant]() -> const StateGraph& { return StateGraph::of(variant); };
    game.shrinker([=](const Case& input) { return shortcuts_to_the_end(graph(), input); });
    game.shrinker([](const Case& input) {
        return shrink::remove_chunks(input.blocks, 1).map(Rules::case_of);
    });
    game.shrinker([=](const Case& input) { return shortcuts_anywhere(graph(), input); });
    game.shrinker([=](const Case& input) { return shallower_transitions(graph(), input, 1); });
    game.shrinker([](const Case& input) {
        return shrink::each_element(input.blocks, nearby_simpler_blocks).map(Rules::case_of);
    });
    game.shrinker(merges);
    game.shrinker([=](const Case& input) { return shallower_transitions(graph(), input, 200); });
    game.shrinker([](const Case& input) -> Candidates<Case> {
        if (input.blocks.size() > short_case) return {};
        return shrink::each_element(input.blocks, simpler_blocks).map(Rules::case_of);
    });
}

}  // namespace lockstep::monomino
