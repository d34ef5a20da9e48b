#include <stdio.h>
#include <string.h>

#include "../agent.h"

int main(void) {
    const char *moves[] = { {{moves}} };
    struct turn turn = {"{{position}}", moves, sizeof moves / sizeof *moves, 1000, 1};
    const char *move = choose(&turn);
    for (int at = 0; at < turn.move_count; at++)
        if (strcmp(move, moves[at]) == 0) return puts("ok") < 0;
    printf("%s is no legal first move\n", move);
    return 1;
}
