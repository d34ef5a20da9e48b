// A UCI engine for chess that plays at random. It never castles or takes en passant itself.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// Square 16 * rank + file holds a letter of FEN, or 0. A square is off the board if it has a bit of 0x88.
static char board[128];
static int white, kings[2];

static const int LINES[8] = {1, -1, 16, -16, 15, 17, -15, -17};  // a rook's, and then a bishop's
static const int LEAPS[8] = {14, 18, 31, 33, -14, -18, -31, -33};

static char kind(char piece) { return piece | 32; }
static char ours(char letter) { return white ? letter - 32 : letter; }
static char theirs(char letter) { return white ? letter : letter - 32; }
static int is_ours(char piece) { return piece && (piece < 'a') == white; }
static char at(int square) { return square & 0x88 ? 0 : board[square]; }

static int is_attacked(int square) {
    int ahead = square + (white ? 16 : -16);
    if (at(ahead - 1) == theirs('p') || at(ahead + 1) == theirs('p')) return 1;
    for (int way = 0; way < 8; way++) {
        int to = square + LINES[way];
        if (at(square + LEAPS[way]) == theirs('n') || at(to) == theirs('k')) return 1;
        while (!(to & 0x88) && !board[to]) to += LINES[way];
        if (at(to) == theirs('q') || at(to) == theirs(way < 4 ? 'r' : 'b')) return 1;
    }
    return 0;
}

static int is_safe(int from, int to) {
    char piece = board[from], taken = board[to];
    board[to] = piece, board[from] = 0;
    int safe = !is_attacked(kind(piece) == 'k' ? to : kings[white]);
    board[from] = piece, board[to] = taken;
    return safe;
}

static int list_targets(int from, int *targets) {
    int count = 0;
    char piece = kind(board[from]);
    if (piece == 'p') {
        int step = white ? 16 : -16, ahead = from + step;
        if (!board[ahead]) targets[count++] = ahead;
        if (count && from / 16 == (white ? 1 : 6) && !board[ahead + step]) targets[count++] = ahead + step;
        for (int to = ahead - 1; to <= ahead + 1; to += 2)
            if (at(to) && !is_ours(board[to])) targets[count++] = to;
        return count;
    }
    for (int way = piece == 'b' ? 4 : 0; way < (piece == 'r' ? 4 : 8); way++) {
        int step = piece == 'n' ? LEAPS[way] : LINES[way];
        for (int to = from + step; !(to & 0x88) && !is_ours(board[to]); to += step) {
            targets[count++] = to;
            if (board[to] || piece == 'n' || piece == 'k') break;
        }
    }
    return count;
}

static void answer(void) {
    int first = rand() % 64, targets[32];
    for (int tried = 0; tried < 64; tried++) {
        int cell = (first + 27 * tried) % 64, from = cell + (cell & 56);
        if (!is_ours(board[from])) continue;
        for (int count = list_targets(from, targets); count > 0; count--) {
            int pick = rand() % count, to = targets[pick];
            targets[pick] = targets[count - 1];
            if (!is_safe(from, to)) continue;
            int promotes = kind(board[from]) == 'p' && (to < 16 || to >= 112);
            char move[] = {'a' + from % 16, '1' + from / 16, 'a' + to % 16, '1' + to / 16, promotes ? 'q' : 0, 0};
            printf("info depth 1 score cp 0 nodes 1 pv %s\nbestmove %s\n", move, move);
            return;
        }
    }
    // Only a capture en passant is left.
    for (int from = white ? 64 : 48, end = from + 8; from < end; from++)
        for (int side = -1; side <= 1; side += 2) {
            int to = from + side + (white ? 16 : -16);
            if (board[from] != ours('p') || at(from + side) != theirs('p') || board[to]) continue;
            board[from + side] = 0;
            int safe = is_safe(from, to);
            board[from + side] = theirs('p');
            if (!safe) continue;
            printf("bestmove %c%c%c%c\n", 'a' + from % 16, '1' + from / 16, 'a' + to % 16, '1' + to / 16);
            return;
        }
}

static void play(const char *move) {
    int from = move[0] - 'a' + 16 * (move[1] - '1'), to = move[2] - 'a' + 16 * (move[3] - '1');
    char piece = board[from];
    if (kind(piece) == 'p' && !board[to]) board[(from & 0x70) + to % 16] = 0;
    if (kind(piece) == 'k') kings[white] = to;
    if (kind(piece) == 'k' && abs(to - from) == 2) {
        board[to > from ? from + 3 : from - 4] = 0;
        board[(from + to) / 2] = ours('r');
    }
    board[from] = 0;
    board[to] = move[4] >= 'a' ? ours(move[4]) : piece;
    white = !white;
}

static void read_fen(const char *fen) {
    memset(board, 0, sizeof board);
    for (int square = 112; *fen != ' '; fen++) {
        if (kind(*fen) == 'k') kings[*fen == 'K'] = square;
        if (*fen == '/') square -= 24;
        else if (*fen <= '8') square += *fen - '0';
        else board[square++] = *fen;
    }
    white = fen[1] == 'w';
}

// Each `position` of a game repeats the last one, so only its new moves are played.
static void read_position(const char *line) {
    static char last[1 << 16];
    size_t known = strlen(last);
    const char *rest = line + known;
    if (!strstr(last, " moves") || strncmp(line, last, known) != 0) {
        read_fen(line[9] == 'f' ? line + 13 : "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w");
        rest = strstr(line, " moves");
        rest = rest ? rest + 6 : "";
    }
    for (; (rest = strchr(rest, ' ')); rest++) play(rest + 1);
    strcpy(last, line);
    last[strlen(last) - 1] = 0;
}

int main(void) {
    static char line[1 << 16];
    while (fgets(line, sizeof line, stdin) && strncmp(line, "quit", 4) != 0) {
        if (strcmp(line, "uci\n") == 0) puts("id name example\nuciok");
        else if (strcmp(line, "isready\n") == 0) puts("readyok");
        else if (strncmp(line, "position ", 9) == 0) read_position(line);
        else if (strncmp(line, "go", 2) == 0) answer();
        fflush(stdout);
    }
}
