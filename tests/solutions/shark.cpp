// A correct solution of shark, in the style of a contest. tests/cli/solutions.py plants bugs in it.
#include <cstdio>
#include <cstring>

const int rainbow = 0, empty = -2;
const int dr[4] = {1, -1, 0, 0}, dc[4] = {0, 0, 1, -1};

struct Group {
    int size, rainbows, row, column;
};

int n, m, grid[20][20], score;
bool seen[20][20];
Group groups[400];
int queue_r[400], queue_c[400];

bool inside(int r, int c) { return r >= 0 && r < n && c >= 0 && c < n; }

Group flood(int row, int column) {
    Group group = {1, 0, row, column};
    queue_r[0] = row, queue_c[0] = column;
    seen[row][column] = true;
    for (int head = 0; head < group.size; ++head) {
        for (int d = 0; d < 4; ++d) {
            int r = queue_r[head] + dr[d], c = queue_c[head] + dc[d];
            if (!inside(r, c) || seen[r][c]) continue;
            if (grid[r][c] != rainbow && grid[r][c] != grid[row][column]) continue;
            seen[r][c] = true;
            group.rainbows += grid[r][c] == rainbow;
            queue_r[group.size] = r, queue_c[group.size++] = c;
        }
    }
    for (int i = 0; i < group.size; ++i) {
        if (grid[queue_r[i]][queue_c[i]] == rainbow) seen[queue_r[i]][queue_c[i]] = false;
    }
    return group;
}

bool better(const Group& a, const Group& b) {
    if (a.size != b.size) return a.size > b.size;
    if (a.rainbows != b.rainbows) return a.rainbows > b.rainbows;
    if (a.row != b.row) return a.row > b.row;
    return a.column > b.column;
}

bool remove_best_group() {
    int count = 0;
    memset(seen, 0, sizeof seen);
    for (int r = 0; r < n; ++r) {
        for (int c = 0; c < n; ++c) {
            if (grid[r][c] > 0 && !seen[r][c]) groups[count++] = flood(r, c);
        }
    }
    Group best = {0, 0, 0, 0};
    for (int i = 0; i < count; ++i) {
        if (better(groups[i], best)) best = groups[i];
    }
    if (best.size < 2) return false;
    memset(seen, 0, sizeof seen);
    flood(best.row, best.column);
    for (int i = 0; i < best.size; ++i) grid[queue_r[i]][queue_c[i]] = empty;
    score += best.size * best.size;
    return true;
}

void gravity() {
    for (int c = 0; c < n; ++c) {
        for (int r = n - 2; r >= 0; --r) {
            for (int at = r; at + 1 < n && grid[at][c] >= 0 && grid[at + 1][c] == empty; ++at) {
                grid[at + 1][c] = grid[at][c];
                grid[at][c] = empty;
            }
        }
    }
}

void turn() {
    int turned[20][20] = {};
    for (int r = 0; r < n; ++r) {
        for (int c = 0; c < n; ++c) turned[n - 1 - c][r] = grid[r][c];
    }
    memcpy(grid, turned, sizeof grid);
}

int main() {
    if (scanf("%d %d", &n, &m) != 2) return 1;
    for (int i = 0; i < n * n; ++i) {
        if (scanf("%d", &grid[i / n][i % n]) != 1) return 1;
    }
    while (remove_best_group()) {
        gravity();
        turn();
        gravity();
    }
    printf("%d\n", score);
}
