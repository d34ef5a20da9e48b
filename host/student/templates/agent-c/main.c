// Speaks to hotbout: each line of JSON on stdin is a turn, and a line on stdout answers it.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "agent.h"

// The text after the first occurrence of a key.
static char *after(char *line, const char *key) { return strstr(line, key) + strlen(key); }

// Ends the string that starts here at its closing quote, and gives what follows.
static char *cut(char *string) {
    char *quote = strchr(string, '"');
    *quote = 0;
    return quote + 1;
}

int main(void) {
    char *line = NULL;
    size_t size = 0;
    while (getline(&line, &size, stdin) > 0) {
        char *position = after(line, "\"position\":\""), *next = after(line, "\"moves\":");
        struct turn turn = {
            .position = position,
            .moves = malloc(size * sizeof(char *)),
            .time_ms = atol(after(line, "\"time_ms\":")),
            .seed = strtoull(after(line, "\"seed\":"), NULL, 10),
        };
        cut(position);
        for (; *next != ']'; next = cut(next + 2)) turn.moves[turn.move_count++] = next + 2;
        printf("{\"move\": \"%s\"}\n", choose(&turn));
        fflush(stdout);
        free(turn.moves);
    }
}
