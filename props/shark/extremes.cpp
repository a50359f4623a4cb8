#include "oracle/shark.hpp"
#include "props/shark/grids.hpp"
#include "props/shark/parts.hpp"
#include "props/shark/survey.hpp"

// Pushes each quantity that a program might count or store as far as it goes.
// It is not a `target`: that climbs no higher, and would tie the digest to the number of jobs.

namespace lockstep::shark {
namespace {

// The most that `measure(before, after)` gives over the oracle's Frames.
template <class Measure>
int most_in_play(const Case& input, Measure measure) {
    Frame before = Rules::start(input);
    int most = 0;
    auto observe = [&](const auto& make_frame) {
        const Frame after = make_frame();
        most = std::max(most, measure(before, after));
        before = after;
    };
    oracle::play(input, observe);
    return most;
}

int groups(const Case& input) { return survey(input.grid).groups; }
int components(const Case& input) { return survey(input.grid).components; }
int group_size(const Case& input) { return survey(input.grid).best.size; }

int rounds(const Case& input) {
    return most_in_play(input, [](const Frame&, const Frame& after) { return after.round; });
}

int score(const Case& input) {
    return most_in_play(input, [](const Frame&, const Frame& after) { return after.score; });
}

int fall_distance(const Case& input) {
    return most_in_play(input, [](const Frame& before, const Frame& after) {
        return after.phase == Phase::fell ? longest_fall(before.grid, after.grid) : 0;
    });
}

Case any_start(Random& random) {
    return random.one_in(4) ? swarm_case(random, max_size) : lattice_case(random, max_size);
}

// Upright pairs in bands of four rows, with black rows between to stop the pairs from mixing. That
// lasts up to 160 rounds, where random cells seldom last 90.
Case banded_pairs(Random& random) {
    const int first = random.between(0, max_colours - 1);
    return make_case(max_size, max_colours, [&](Position at) -> int {
        const int depth = at.row % 5;
        return depth == 4 ? black : 1 + (first + depth / 2 * 2 + at.column % 2) % max_colours;
    });
}

struct Quantity {
    int (*measure)(const Case&);
    int attempts;  // fewer when each costs a whole game
    Case (*start)(Random&) = any_start;
};

constexpr std::array<Quantity, 7> quantities = {{{groups, 600},
                                                 {rounds, 6, banded_pairs},
                                                 {components, 300},
                                                 {fall_distance, 12},
                                                 {group_size, 200},
                                                 {rounds, 24},
                                                 {score, 12}}};

// A cell or a short line takes one value.
void mutate(Random& random, Case& input) {
    const Cell cell = any_cell(random, input.colours);
    Position at = any_position(random, max_size);
    int& coordinate = random.one_in(2) ? at.row : at.column;
    for (int length = random.pick({1, 1, 1, 2, max_size}); length > 0 && coordinate < max_size;
         --length, ++coordinate) {
        input.grid[at] = cell;
    }
}

// The first half of the attempts looks for a good start; the second climbs from it.
Case climb(Random& random, std::uint64_t ordinal) {
    const auto [measure, attempts, start] = quantities[ordinal % quantities.size()];
    Case best;
    int height = -1;
    for (int attempt = 0; attempt < attempts; ++attempt) {
        Case candidate = best;
        if (attempt >= attempts / 2) {
            mutate(random, candidate);
        } else {
            candidate = start(random);
        }
        // A tie is accepted, to cross level ground.
        if (const int reached = measure(candidate); reached >= height) {
            best = candidate;
            height = reached;
        }
    }
    return best;
}

}  // namespace

// A climb costs as much as a hundred other cases, hence the low weight.
void add_extremes(Game<Rules>& game) {
    game.generator("extremes", climb, {.weight = 2, .focus = Focus::extremes});
}

}  // namespace lockstep::shark
