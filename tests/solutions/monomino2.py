"""A correct solution of monomino2. Each row of a board is a mask of four lanes."""
import sys


def drop(rows, mask, height):
    row = 1
    while row < 5 and not rows[row + 1] & mask:
        row += 1
    for i in range(height):
        rows[row - i] |= mask
    points = rows.count(15)
    rows[:] = [0] * points + [row for row in rows if row != 15]
    while rows[1]:
        rows[:] = [0] + rows[:5]
    return points


green, blue, score = [0] * 6, [0] * 6, 0
for _ in range(int(sys.stdin.readline())):
    t, x, y = map(int, sys.stdin.readline().split())
    score += drop(green, (3 if t == 2 else 1) << y, 2 if t == 3 else 1)
    score += drop(blue, (3 if t == 3 else 1) << x, 2 if t == 2 else 1)
print(score)
print(sum(bin(row).count("1") for row in green + blue))
