// What an agent is told when it must move.
struct turn {
    int seat;
    const char *position;
    const char **moves; // the legal ones; there is at least one
    int move_count;
    int look_ahead; // whether it may call after
    long nodes;     // the limit, unless it is 0
    int depth;      // the limit, unless it is 0
    long time_ms;   // otherwise, the CPU time that is left
    unsigned long long seed;
};

// A position further on.
struct node {
    enum { TO_MOVE, CHANCE, OVER } status;
    int seat;    // who is to move
    double lead; // the game's own evaluation, for the agent's seat
    int result;  // once it is over: 1, 0 or -1
    const char *position;
    const char **moves;
    int move_count;
    char *memory;
};

// Gives one of the turn's moves.
const char *choose(struct turn *turn);

// The position after a line of moves. Pass it to release when you are done with it.
struct node after(const char **line, int length);
void release(struct node *node);
