// Reads k on stdin and the board from board.txt, and prints a cell.
#include <stdio.h>

#include "agent.h"

int main(void) {
    int k;
    char cells[32 * 32 + 1];
    FILE *board = fopen("board.txt", "r");
    if (!board || scanf("%d", &k) != 1 || fscanf(board, "%1024s", cells) != 1) {
        fputs("give k on stdin, and the cells in board.txt\n", stderr);
        return 1;
    }
    printf("%d\n", choose(k, cells));
}
