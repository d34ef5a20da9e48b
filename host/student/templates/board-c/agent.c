#include "agent.h"

#include <stdlib.h>

static int distance(int k, int cell) {
    return abs(2 * (cell / k) - k + 1) + abs(2 * (cell % k) - k + 1);
}

// Plays the free cell nearest the centre. Anything that you print must go to stderr.
int choose(int k, const char *cells) {
    int best = -1;
    for (int cell = 0; cell < k * k; cell++) {
        if (cells[cell] == '_' && (best < 0 || distance(k, cell) < distance(k, best))) best = cell;
    }
    return best;
}
