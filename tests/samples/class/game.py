# The parts of a student's Life program. Each test adds a dialogue below them.
import random
import sys

IN_PLACE = False
WRAPS = False


def empty(rows=20, cols=20):
    return [[0] * cols for _ in range(rows)]


def scattered(rows=20, cols=20):
    return [[random.randrange(2) for _ in range(cols)] for _ in range(rows)]


def typed(rows=20):
    return [[int(word) for word in input().split()] for _ in range(rows)]


def play(board):
    rows, cols = len(board), len(board[0])
    after = board if IN_PLACE else empty(rows, cols)
    for row in range(rows):
        for col in range(cols):
            count = -board[row][col]
            for r in (row - 1, row, row + 1):
                for c in (col - 1, col, col + 1):
                    if WRAPS or (0 <= r < rows and 0 <= c < cols):
                        count += board[r % rows][c % cols]
            after[row][col] = int(count == 3 or (count == 2 and board[row][col] == 1))
    return after


def show(board, number, glyphs=".*"):
    print("Generation", number)
    for row in board:
        print("".join(glyphs[cell] for cell in row))


def game(board, rounds=10):
    show(board, 0)
    for number in range(1, rounds + 1):
        board = play(board)
        show(board, number)


