#include <assert.h>
#include <stdio.h>

#include "../game.h"

int main(void) {
    struct game game = {.pile = 4, .seat = 0};
    int moves[MAX_MOVES];
    play(&game, 2);
    assert(list_moves(&game, moves) == 2);
    play(&game, 2);
    assert(list_moves(&game, moves) == 0);
    assert(score(&game, 0) == 0 && score(&game, 1) == 1);
    return puts("ok") < 0;
}
