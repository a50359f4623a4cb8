// Someone's own shark engine, with a word for each row, checked and timed beside the built-in ones.

#include <lockstep/games.hpp>
#include <lockstep/programs.hpp>

#include <tuple>

namespace {

using namespace lockstep::shark;

// Bit c of word r + 1 is cell (r, c). The first and last words stay empty.
using Cells = std::array<std::uint32_t, max_size + 2>;

std::size_t word_of(int row) { return static_cast<std::size_t>(row) + 1; }

// Grows `group` through `open` until it stops, and gives its size.
int flood(Cells& group, const Cells& open, int rows) {
    for (Cells before{}; before != group;) {
        before = group;
        for (std::size_t r = 1; r < word_of(rows); ++r) {
            group[r] |= (group[r] << 1 | group[r] >> 1 | group[r - 1] | group[r + 1]) & open[r];
        }
    }
    int size = 0;
    for (const std::uint32_t word : group) size += std::popcount(word);
    return size;
}

// Empties the best group, and gives its size, or 0.
int remove_best(Grid& grid, bool counts_rainbows) {
    const int n = grid.size();
    std::array<Cells, max_colours + 1> kinds{};  // rainbows, then each colour with the rainbows
    for (int r = 0; r < n; ++r) {
        for (int c = 0; c < n; ++c) {
            for (std::size_t kind = 0; kind < kinds.size(); ++kind) {
                const bool fits = grid[r][c] == rainbow || grid[r][c] == static_cast<Cell>(kind);
                kinds[kind][word_of(r)] |= fits ? 1U << c : 0;
            }
        }
    }
    Cells seen{};
    Cells best{};
    std::pair<int, int> best_rank{0, 0};
    for (int i = 0; i < n * n; ++i) {  // a later anchor wins a tie
        const auto [r, c] = std::pair(i / n, i % n);
        if (grid[r][c] <= rainbow || (seen[word_of(r)] >> c & 1) != 0) continue;
        Cells group{};
        group[word_of(r)] = 1U << c;
        std::pair rank{flood(group, kinds[static_cast<std::uint8_t>(grid[r][c])], n), 0};
        for (std::size_t w = 0; w < group.size(); ++w) {
            seen[w] |= group[w];
            if (counts_rainbows) rank.second += std::popcount(group[w] & kinds[rainbow][w]);
        }
        if (rank.first >= 2 && rank >= best_rank)
            std::tie(best, best_rank) = std::pair(group, rank);
    }
    for (int i = 0; i < n * n; ++i) {
        if ((best[word_of(i / n)] >> i % n & 1) != 0) grid[i / n][i % n] = empty;
    }
    return best_rank.first;
}

void settle(Grid& grid) {
    for (int c = 0; c < grid.size(); ++c) {
        for (int r = grid.size() - 1, floor = r; r >= 0; --r) {
            if (grid[r][c] == black) floor = r - 1;
            if (grid[r][c] >= rainbow) std::swap(grid[r][c], grid[floor--][c]);
        }
    }
}

template <bool CountsRainbows>
Answer solve(const Case& input) {
    Grid grid = input.grid;
    const int n = grid.size();
    int score = 0;
    while (const int size = remove_best(grid, CountsRainbows)) {
        score += size * size;
        settle(grid);
        const Grid unturned = grid;
        for (int i = 0; i < n * n; ++i) grid[n - 1 - i % n][i / n] = unturned[i / n][i % n];
        settle(grid);
    }
    return score;
}

}  // namespace

lockstep::Games lockstep::user_games() {
    auto game = shark_game();
    game.engine("rows", solve<true>);
    game.mutant("rows-forget-rainbows", "a tie is not broken by rainbows", solve<false>);
    return {game};
}
