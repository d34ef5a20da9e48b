// What an agent is told when it must move.
struct turn {
    const char *position;
    const char **moves; // the legal ones; there is at least one
    int move_count;
    long time_ms; // the CPU time that is left
    unsigned long long seed;
};

// Gives one of the turn's moves.
const char *choose(const struct turn *turn);
