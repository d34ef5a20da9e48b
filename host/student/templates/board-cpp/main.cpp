// Reads k on stdin and the board from board.txt, and prints a cell.
#include <fstream>
#include <iostream>

#include "agent.hpp"

int main() {
    int k;
    std::string cells;
    if (!(std::cin >> k) || !(std::ifstream("board.txt") >> cells)) {
        std::cerr << "give k on stdin, and the cells in board.txt\n";
        return 1;
    }
    std::cout << choose(k, cells) << '\n';
}
