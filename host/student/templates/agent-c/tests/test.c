#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "../agent.h"

static const char *MOVES[] = {"1", "2"};

// Stands in for hotbout: take one or two of five stones, and the last one wins.
struct node after(const char **line, int length) {
    int left = 5;
    for (int at = 0; at < length; at++) left -= atoi(line[at]);
    struct node node = {.status = left ? TO_MOVE : OVER, .seat = length % 2, .moves = MOVES};
    node.result = length % 2 ? 1 : -1;
    node.move_count = left < 2 ? left : 2;
    return node;
}

void release(struct node *node) { (void)node; }

int main(void) {
    const char *moves[] = {"1", "2"};
    struct turn turn = {.moves = moves, .move_count = 2, .look_ahead = 1, .nodes = 1000};
    const char *move = choose(&turn);
    if (strcmp(move, "2") == 0) return puts("ok") < 0;
    printf("only 2 wins, and it plays %s\n", move);
    return 1;
}
