// A correct solution of monomino2. Each row of a board is a mask of four lanes.
#include <stdio.h>

static int score;

static void remove_row(int* rows, int row) {
    for (; row > 0; --row) rows[row] = rows[row - 1];
    rows[0] = 0;
}

static void drop(int* rows, int mask, int height) {
    int row = 1;
    while (row < 5 && !(rows[row + 1] & mask)) ++row;
    for (int i = 0; i < height; ++i) rows[row - i] |= mask;
    for (row = 0; row < 6; ++row) {
        if (rows[row] == 15) {
            remove_row(rows, row);
            ++score;
        }
    }
    while (rows[1]) remove_row(rows, 5);
}

int main(void) {
    int green[6] = {0}, blue[6] = {0}, blocks, t, x, y, tiles = 0;
    if (scanf("%d", &blocks) != 1) return 1;
    while (blocks-- > 0 && scanf("%d %d %d", &t, &x, &y) == 3) {
        drop(green, (t == 2 ? 3 : 1) << y, t == 3 ? 2 : 1);
        drop(blue, (t == 3 ? 3 : 1) << x, t == 2 ? 2 : 1);
    }
    for (int row = 0; row < 6; ++row) tiles += __builtin_popcount(green[row] << 4 | blue[row]);
    printf("%d\n%d\n", score, tiles);
    return 0;
}
