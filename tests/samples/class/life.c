/* A student's Life program. The tests and the benchmark put #define lines above it, for a
   mistake (IN_PLACE, WRAPS, COUNTS_SELF), ROUNDS, the glyphs, or code (EACH_ROUND, AT_THE_END). */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define N 20
#ifndef ROUNDS
#define ROUNDS 10
#endif
#ifndef ALIVE
#define ALIVE "*"
#define DEAD " "
#endif

int board[N][N], next[N][N];

int cell(int row, int col) {
#ifdef WRAPS
    return board[(row + N) % N][(col + N) % N];
#else
    return row >= 0 && row < N && col >= 0 && col < N && board[row][col];
#endif
}

void show(int round) {
    printf("Generation %d\n", round);
    for (int row = 0; row < N; row++) {
        for (int col = 0; col < N; col++)
            printf("%s", board[row][col] ? ALIVE : DEAD);
        printf("\n");
    }
}

void play(void) {
    for (int row = 0; row < N; row++)
        for (int col = 0; col < N; col++) {
            int count = 0;
            for (int i = -1; i <= 1; i++)
                for (int j = -1; j <= 1; j++)
                    count += cell(row + i, col + j);
#ifndef COUNTS_SELF
            count -= board[row][col];
#endif
            next[row][col] = count == 3 || (count == 2 && board[row][col]);
#ifdef IN_PLACE
            board[row][col] = next[row][col];
#endif
        }
    memcpy(board, next, sizeof board);
}

int main(void) {
    for (int row = 0; row < N; row++)
        for (int col = 0; col < N; col++)
            if (scanf("%d", &board[row][col]) != 1)
                return 1;
    show(0);
    for (int round = 1; round <= ROUNDS; round++) {
        play();
        show(round);
#ifdef EACH_ROUND
        EACH_ROUND;
#endif
    }
#ifdef AT_THE_END
    AT_THE_END;
#endif
    return 0;
}
