package school.life;

import java.util.Scanner;

// public class Draft {
public class Life {
    public static void main(String[] args) {
        int[][] board = new int[22][22];
        for (int row = 1; row <= 20; row++) {
            // A Scanner for each row works only if the input comes line by line.
            Scanner keyboard = new Scanner(System.in);
            for (int col = 1; col <= 20; col++) board[row][col] = keyboard.nextInt();
        }
        for (int round = 0; round <= 10; round++) {
            System.out.println("Generation " + round + " {");
            for (int row = 1; row <= 20; row++) {
                for (int col = 1; col <= 20; col++) System.out.print(board[row][col] == 1 ? "■" : "□");
                System.out.println();
            }
            board = Rules.next(board);
        }
    }
}
