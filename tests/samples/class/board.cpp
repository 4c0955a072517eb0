#include "board.h"

/* int main() { Board().show(); } */

void Board::read() {
    for (int row = 1; row <= 20; row++)
        for (int col = 1; col <= 20; col++) std::cin >> cells[row][col];
}

void Board::show() {
    for (int row = 1; row <= 20; row++) {
        for (int col = 1; col <= 20; col++) std::cout << (cells[row][col] ? 'X' : '-');
        std::cout << "\n";
    }
}

void Board::play() {
    Board old = *this;
    for (int row = 1; row <= 20; row++)
        for (int col = 1; col <= 20; col++) {
            int all = 0;
            for (int i = 0; i < 9; i++) all += old.cells[row + i / 3 - 1][col + i % 3 - 1];
            cells[row][col] = all == 3 || (all == 4 && old.cells[row][col]);
        }
}
