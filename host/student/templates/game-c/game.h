enum { SEATS = 2, MAX_MOVES = 3 };

// One whole state. main.c writes it as text, and reads it back.
struct game {
    int pile;
    int seat;
};

// Fills in the legal moves, and gives how many there are: none once the game is over.
int list_moves(const struct game *game, int moves[MAX_MOVES]);
void play(struct game *game, int move);
// A seat's score in a game that is over. Higher is better.
int score(const struct game *game, int seat);
