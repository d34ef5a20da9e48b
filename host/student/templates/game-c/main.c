// Speaks hotbout's rules protocol: each line of JSON on stdin asks, and a line on stdout answers.
// A request carries its state, so the program keeps none.
#include <stdio.h>
#include <string.h>

#include "game.h"

// The text after a key, or an empty one if the request has no such key.
static const char *value_of(const char *request, const char *key) {
    const char *found = strstr(request, key);
    return found ? found + strlen(key) : "";
}

static void answer(const struct game *game) {
    printf("{\"seats\": %d, \"state\": \"%d %d\", ", SEATS, game->pile, game->seat);
    printf("\"text\": \"%d %d\", ", game->pile, game->seat);
    int moves[MAX_MOVES];
    int count = list_moves(game, moves);
    if (count == 0) {
        printf("\"scores\": [");
        for (int seat = 0; seat < SEATS; seat++) printf("%s%d", seat ? ", " : "", score(game, seat));
    } else {
        printf("\"to_move\": %d, \"moves\": [", game->seat);
        for (int at = 0; at < count; at++) printf("%s\"%d\"", at ? ", " : "", moves[at]);
    }
    puts("]}");
}

int main(void) {
    char request[4096];
    while (fgets(request, sizeof request, stdin)) {
        struct game game = {.pile = 21, .seat = 0};
        int move;
        if (strstr(request, "\"ask\":\"describe\"")) {
            puts("{\"summary\": \"Take the last stone\", \"options\": {\"pile\": 21}}");
        } else if (sscanf(value_of(request, "\"move\":"), "\"%d\"", &move) == 1) {
            sscanf(value_of(request, "\"state\":"), "\"%d %d\"", &game.pile, &game.seat);
            play(&game, move);
            answer(&game);
        } else {
            sscanf(value_of(request, "\"pile\":"), "%d", &game.pile);
            answer(&game);
        }
        fflush(stdout);
    }
}
