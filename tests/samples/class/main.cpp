// The header is named as only Windows and macOS would find it.
#include "Board.h"

int main() {
    Board board;
    board.read();
    for (int round = 0; round <= 10; round++) {
        std::cout << "Round " << round << "\n";
        board.show();
        board.play();
    }
}
