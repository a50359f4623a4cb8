// A correct solution of monomino2. Its package and public class match neither folder nor file,
// and this comment's "public class Decoy {" must not be taken for the real one.
package puzzles.blocks;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;

class Board {
    final int[] rows = new int[6];
    int score;

    void removeRow(int row) {
        System.arraycopy(rows, 0, rows, 1, row);
        rows[0] = 0;
    }

    void drop(int mask, int height) {
        int row = 1;
        while (row < 5 && (rows[row + 1] & mask) == 0) row++;
        for (int i = 0; i < height; i++) rows[row - i] |= mask;
        for (row = 0; row < 6; row++) {
            if (rows[row] == 15) {
                removeRow(row);
                score++;
            }
        }
        while (rows[1] != 0) removeRow(5);
    }
}

public class Solution {
    public static void main(String[] arguments) throws IOException {
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
        Board green = new Board(), blue = new Board();
        for (int left = Integer.parseInt(in.readLine()); left > 0; left--) {
            String line = in.readLine();
            int t = line.charAt(0) - '0', x = line.charAt(2) - '0', y = line.charAt(4) - '0';
            green.drop((t == 2 ? 3 : 1) << y, t == 3 ? 2 : 1);
            blue.drop((t == 3 ? 3 : 1) << x, t == 2 ? 2 : 1);
        }
        int tiles = 0;
        for (int row = 0; row < 6; row++) {
            tiles += Integer.bitCount(green.rows[row] << 4 | blue.rows[row]);
        }
        System.out.println(green.score + blue.score);
        System.out.println(tiles);
    }
}
