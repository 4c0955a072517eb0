"""A student's Life program. The tests set BUG to one of the mistakes that `life check` knows."""
import sys

BUG = None

board = [[int(cell) for cell in line.split()] for line in sys.stdin]
if BUG == "transposed":
    board = [list(column) for column in zip(*board)]
N = len(board)


def cell(row, col):
    if BUG == "wraps":
        return board[row % N][col % N]
    if BUG == "row-leak":
        row, col = divmod(row * N + col, N)
    return board[row][col] if 0 <= row < N and 0 <= col < N else 0


for generation in range(4):
    print("Generation", generation)
    for line in board:
        print(" ".join("*" if alive else " " for alive in line))
    new = board if BUG == "in-place" else [line[:] for line in board]
    for row in range(N):
        for col in range(N):
            count = sum(cell(row + i, col + j) for i in (-1, 0, 1) for j in (-1, 0, 1))
            count -= board[row][col] * (BUG != "counts-self")
            if BUG in ("dead-border", "frozen-border") and {row, col} & {0, N - 1}:
                new[row][col] *= BUG == "frozen-border"
            else:
                new[row][col] = int(count == 3 or count == 2 and board[row][col])
    board = new
