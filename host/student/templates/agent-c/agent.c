#include "agent.h"

// Plays at random. Anything that you print must go to stderr.
const char *choose(const struct turn *turn) {
    unsigned long long dice = turn->seed;
    for (const char *mark = turn->position; *mark; mark++) dice = (dice + *mark) * 6364136223846793005;
    return turn->moves[(dice >> 33) % turn->move_count];
}
