// Take one, two or three stones. Whoever takes the last one wins.
#include "game.h"

int list_moves(const struct game *game, int moves[MAX_MOVES]) {
    int count = 0;
    for (int take = 1; take <= 3 && take <= game->pile; take++) moves[count++] = take;
    return count;
}

void play(struct game *game, int move) {
    game->pile -= move;
    game->seat = 1 - game->seat;
}

int score(const struct game *game, int seat) { return seat != game->seat; }
