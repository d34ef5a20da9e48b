// A UAI engine for Ataxx that plays at random. It reads `position fen ...` with no moves after it.
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// Bit 7 * rank + file stands for a square.
static uint64_t ours, empty, within[49][3];

static void read_fen(const char *fen) {
    uint64_t x = 0, o = 0;
    empty = 0;
    for (int square = 42; *fen != ' '; fen++) {
        if (*fen == '/') square -= 14;
        else if (*fen == 'x') x |= 1ULL << square++;
        else if (*fen == 'o') o |= 1ULL << square++;
        else if (*fen == '-') square++;
        else for (int run = *fen - '0'; run > 0; run--) empty |= 1ULL << square++;
    }
    ours = fen[1] == 'x' ? x : o;
}

static void answer(void) {
    int moves[1024], count = 0;
    uint64_t clones = 0;
    for (uint64_t pieces = ours; pieces; pieces &= pieces - 1) {
        int from = __builtin_ctzll(pieces);
        clones |= within[from][1] & empty;
        for (uint64_t jumps = within[from][2] & empty; jumps; jumps &= jumps - 1)
            moves[count++] = 49 * from + __builtin_ctzll(jumps);
    }
    for (; clones; clones &= clones - 1) moves[count++] = 50 * __builtin_ctzll(clones);
    if (count == 0) {
        puts("bestmove 0000");
        return;
    }
    int move = moves[rand() % count], from = move / 49, to = move % 49;
    char text[] = {'a' + from % 7, '1' + from / 7, 'a' + to % 7, '1' + to / 7, 0};
    printf("bestmove %s\n", from == to ? text + 2 : text);
}

int main(void) {
    for (int a = 0; a < 49; a++)
        for (int b = 0; b < 49; b++) {
            int ranks = abs(a / 7 - b / 7), files = abs(a % 7 - b % 7);
            int distance = ranks > files ? ranks : files;
            if (distance <= 2) within[a][distance] |= 1ULL << b;
        }
    char line[256];
    while (fgets(line, sizeof line, stdin) && strncmp(line, "quit", 4) != 0) {
        if (strcmp(line, "uai\n") == 0) puts("id name example\nuaiok");
        else if (strcmp(line, "isready\n") == 0) puts("readyok");
        else if (strncmp(line, "position fen ", 13) == 0) read_fen(line + 13);
        else if (strncmp(line, "go", 2) == 0) answer();
        fflush(stdout);
    }
}
