#include "oracle/shark.hpp"
#include "props/shark/grids.hpp"
#include "props/shark/parts.hpp"
#include "props/shark/survey.hpp"

// Pushes each quantity that a program might count or store as far as it goes.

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

struct Quantity {
    int (*measure)(const Case&);
    int attempts;  // fewer when each costs a whole game
};

constexpr std::array<Quantity, 6> quantities = {{{groups, 600},
                                                 {components, 300},
                                                 {rounds, 24},
                                                 {group_size, 200},
                                                 {fall_distance, 12},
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
    const auto [measure, attempts] = quantities[ordinal % quantities.size()];
    Case best;
    int height = -1;
    for (int attempt = 0; attempt < attempts; ++attempt) {
        Case candidate = best;
        if (attempt >= attempts / 2) {
            mutate(random, candidate);
        } else {
            candidate =
                random.one_in(4) ? swarm_case(random, max_size) : lattice_case(random, max_size);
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
