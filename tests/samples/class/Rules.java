package school.life;

public class Rules {
    static int[][] next(int[][] old) {
        int[][] board = new int[22][22];
        for (int row = 1; row <= 20; row++)
            for (int col = 1; col <= 20; col++) {
                int all = 0;
                for (int i = 0; i < 9; i++) all += old[row + i / 3 - 1][col + i % 3 - 1];
                board[row][col] = all == 3 || all == 4 && old[row][col] == 1 ? 1 : 0;
            }
        return board;
    }
}
