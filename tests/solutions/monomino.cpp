// A correct solution of monomino, in the style of a contest. tests/cli/solutions.py plants bugs in
// it. A cell holds the number of its block, or 0.
#include <cstdio>

using Id = int;

int score;

struct Board {
    Id cell[6][4];

    int tiles_in(int row) const {
        int count = 0;
        for (int lane = 0; lane < 4; ++lane) count += cell[row][lane] != 0;
        return count;
    }

    bool is_free(int row, int lane, int width) const {
        return row < 6 && !cell[row][lane] && !cell[row][lane + width - 1];
    }

    bool clear_rows() {
        bool cleared = false;
        for (int row = 5; row >= 0; --row) {
            if (tiles_in(row) < 4) continue;
            for (int lane = 0; lane < 4; ++lane) cell[row][lane] = 0;
            ++score;
            cleared = true;
        }
        return cleared;
    }

    void settle() {
        for (int row = 4; row >= 0; --row) {
            for (int lane = 0, width = 1; lane < 4; lane += width) {
                const Id id = cell[row][lane];
                width = id && lane < 3 && cell[row][lane + 1] == id ? 2 : 1;
                int to = row;
                while (id && is_free(to + 1, lane, width)) ++to;
                for (int i = 0; i < width; ++i) cell[row][lane + i] = 0, cell[to][lane + i] = id;
            }
        }
    }

    void discard() {
        while (tiles_in(1) > 0) {
            for (int row = 5; row >= 0; --row) {
                for (int i = 0; i < 4; ++i) cell[row][i] = row > 0 ? cell[row - 1][i] : 0;
            }
        }
    }

    void play(Id id, int lane, int width, int height) {
        int row = 1;
        while (is_free(row + 1, lane, width)) ++row;
        cell[row][lane] = cell[row - height + 1][lane + width - 1] = id;
        while (clear_rows()) settle();
        discard();
    }
} green, blue;

int main() {
    int blocks, t, x, y, tiles = 0;
    if (scanf("%d", &blocks) != 1) return 1;
    for (int i = 1; i <= blocks; ++i) {
        if (scanf("%d %d %d", &t, &x, &y) != 3) return 1;
        green.play(i, y, t == 2 ? 2 : 1, t == 3 ? 2 : 1);
        blue.play(i, x, t == 3 ? 2 : 1, t == 2 ? 2 : 1);
    }
    for (int row = 0; row < 6; ++row) tiles += green.tiles_in(row) + blue.tiles_in(row);
    printf("%d\n%d\n", score, tiles);
}
