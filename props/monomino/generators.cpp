#include "props/monomino/parts.hpp"
#include "props/monomino/state_graph.hpp"
#include "props/monomino/tour.hpp"

#include <algorithm>
#include <iterator>

namespace lockstep::monomino {
namespace {

// Each case switches some shapes and lanes off, and favours others.
Case swarm_case(Random& random, int blocks) {
    const auto draw_weights = [&] {
        std::array<std::size_t, lanes> weights{};
        for (auto& weight : weights) weight = random.pick<std::size_t>({0, 1, 1, 1, 1, 3});
        return weights;
    };
    const auto shapes = draw_weights();
    const auto rows = draw_weights();
    const auto columns = draw_weights();
    std::vector<Block> bag = {random.pick(placements())};
    for (const Block block : placements()) {
        const std::size_t copies =
            shapes[static_cast<std::size_t>(block.shape)] * rows[block.x] * columns[block.y];
        bag.insert(bag.end(), copies, block);
    }
    Case input;
    input.blocks.resize(static_cast<std::size_t>(blocks));
    for (Block& block : input.blocks) block = random.pick(bag);
    return input;
}

// Steers one board, and leaves the other's lanes to chance.
Case steered(Random& random, Side side, const Moves& moves) {
    Case input;
    input.blocks.reserve(moves.size());
    for (const BoardMove move : moves) {
        input.blocks.push_back(block_for(side, move, random.below(lanes)));
    }
    return input;
}

// Ends on its last rare transition, because the next move may hide a mistake from the final answer.
Case rare_case(Random& random, const StateGraph& graph, Side side, int transitions) {
    Moves moves;
    State here = 0;
    for (int i = 0; i < transitions; ++i) {
        const Transition rare = random.pick(random.pick(graph.kinds()));
        graph.append_way_home(here, moves);
        graph.append_way_to(rare.from, moves);
        moves.push_back(rare.move);
        here = graph.next(rare.from, rare.move);
    }
    return steered(random, side, moves);
}

// A greedy player who wants points, or with a negative sign avoids them, over the longest game.
Case extreme_score_case(Random& random, const StateGraph& graph, int sign) {
    const auto choices = random.pick<std::size_t>({2, 4, 8});
    Case input;
    std::array<State, 2> here{};
    const auto merit = [&](Block block) {
        return sign * (graph.points(here[green], move_on(green, block)) +
                       graph.points(here[blue], move_on(blue, block)));
    };
    while (input.blocks.size() < puzzle_blocks) {
        Block best = random.pick(placements());
        for (std::size_t i = 1; i < choices; ++i) {
            const Block other = random.pick(placements());
            if (merit(other) > merit(best)) best = other;
        }
        for (const Side side : sides) here[side] = graph.next(here[side], move_on(side, best));
        input.blocks.push_back(best);
    }
    return input;
}

// Ends where both boards together hold the most tiles, or where one block scores the most on them.
// The other directed cases steer one board only.
Case peak_case(Random& random, const StateGraph& graph, bool of_points) {
    constexpr std::size_t search_length = 2000;
    std::array<State, 2> here{};
    const auto after = [&](Block block, Side side) {
        return graph.next(here[side], move_on(side, block));
    };
    const auto tiles = [&](Block block) {
        return graph.tiles(after(block, green)) + graph.tiles(after(block, blue));
    };
    const auto height = [&](Block block) {
        if (!of_points) return tiles(block);
        return graph.points(here[green], move_on(green, block)) +
               graph.points(here[blue], move_on(blue, block));
    };
    Case walk;
    Case peak;
    for (int record = -1; walk.blocks.size() < search_length;) {
        if (const Block last = std::ranges::max(placements(), {}, height); height(last) > record) {
            record = height(last);
            peak = walk;
            peak.blocks.push_back(last);
        }
        // Full boards are the way to both.
        const Block block = std::ranges::max({random.pick(placements()), random.pick(placements()),
                                              random.pick(placements()), random.pick(placements())},
                                             {}, tiles);
        here = {after(block, green), after(block, blue)};
        walk.blocks.push_back(block);
    }
    return peak;
}

// One shape throughout. In one place, a domino discards the most rows that a game can.
Case one_shape_case(Random& random, Shape shape, bool in_one_place) {
    std::vector<Block> bag;
    std::ranges::copy_if(placements(), std::back_inserter(bag),
                         [&](Block block) { return block.shape == shape; });
    if (in_one_place) bag = {random.pick(bag)};
    Case input;
    input.blocks.resize(puzzle_blocks);
    for (Block& block : input.blocks) block = random.pick(bag);
    return input;
}

Case limit_case(Random& random, std::uint64_t ordinal) {
    switch (ordinal % 8) {
        case 0: return uniform_case(random, puzzle_blocks);
        case 2: return one_shape_case(random, Shape::horizontal, ordinal % 16 < 8);
        case 3: return one_shape_case(random, Shape::single, ordinal % 16 >= 8);
        case 4: return one_shape_case(random, Shape::vertical, ordinal % 16 >= 8);
        case 6: return swarm_case(random, puzzle_blocks);
        default: return swarm_case(random, 1);
    }
}

// Tiles the red square with dominoes again and again, so that every tile is cleared.
Case perfect_case(Random& random) {
    const Side side = random.pick(sides);
    Case input;
    for (std::size_t i = 0; i < puzzle_blocks; ++i) {
        const auto flat = static_cast<BoardMove>(2 * (lanes + i % 2));
        input.blocks.push_back(block_for(side, flat, i / 2 % lanes));
    }
    return input;
}

Case decode(std::span<const std::uint8_t> bytes) {
    Case input;
    for (const std::uint8_t byte :
         bytes.first(std::min<std::size_t>(bytes.size(), puzzle_blocks))) {
        input.blocks.push_back(placements()[byte % placements().size()]);
    }
    if (input.blocks.empty()) input.blocks.emplace_back();
    return input;
}

void add_random_generators(Game<Rules>& game) {
    game.generator("small",
                   [](Random& random) { return swarm_case(random, random.between(1, 16)); },
                   {.weight = 12, .focus = Focus::small});
    game.generator("swarm",
                   [](Random& random) { return swarm_case(random, random.size(1, puzzle_blocks)); },
                   {.weight = 12});
    game.generator("limits", limit_case, {.weight = 2, .focus = Focus::limits});
    game.generator(
        "uniform",
        [](Random& random) { return uniform_case(random, random.between(1, puzzle_blocks)); },
        {.weight = 1, .focus = Focus::uniform});
}

void add_directed_generators(Game<Rules>& game, Variant variant) {
    game.preparation([variant] { tour_of(variant); });
    game.generator("rare-ending",
                   [variant](Random& random, std::uint64_t ordinal) {
                       return rare_case(random, StateGraph::of(variant), sides[ordinal % 2], 1);
                   },
                   {.weight = 20, .focus = Focus::rare});
    game.generator("rare-chain",
                   [variant](Random& random, std::uint64_t ordinal) {
                       // The way home and back is under 40 moves, which keeps this within the
                       // puzzle's limit.
                       return rare_case(random, StateGraph::of(variant), sides[ordinal % 2],
                                        random.size(2, puzzle_blocks / 40));
                   },
                   {.weight = 8, .focus = Focus::rare});
    game.generator("tour",
                   [variant](Random& random, std::uint64_t ordinal) {
                       const std::vector<Moves>& legs = tour_of(variant);
                       return steered(random, sides[ordinal % 2], legs[ordinal / 2 % legs.size()]);
                   },
                   {.weight = 8, .focus = Focus::extremes});
    game.generator("extreme-score",
                   [variant](Random& random, std::uint64_t ordinal) {
                       if (ordinal % 3 == 0) return perfect_case(random);
                       return extreme_score_case(random, StateGraph::of(variant),
                                                 ordinal % 3 == 1 ? 1 : -1);
                   },
                   {.weight = 1, .focus = Focus::extremes});
    game.generator("peak-ending",
                   [variant](Random& random, std::uint64_t ordinal) {
                       return peak_case(random, StateGraph::of(variant), ordinal % 2 == 1);
                   },
                   {.weight = 1, .focus = Focus::extremes});
}

}  // namespace

Case uniform_case(Random& random, int blocks) {
    Case input;
    input.blocks.resize(static_cast<std::size_t>(blocks));
    for (Block& block : input.blocks) {
        block.shape = static_cast<Shape>(random.between(1, 3));
        block.x = static_cast<std::uint8_t>(random.below(block.shape == Shape::vertical ? 3 : 4));
        block.y = static_cast<std::uint8_t>(random.below(block.shape == Shape::horizontal ? 3 : 4));
    }
    return input;
}

void add_generators(Game<Rules>& game, Variant variant) {
    add_random_generators(game);
    add_directed_generators(game, variant);
    game.decoder(decode);
}

}  // namespace lockstep::monomino
