// Speaks to hotbout in lines of JSON. Texts keep their JSON escapes, and so can be sent back.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "agent.h"

// The text after the first occurrence of a key.
static char *value_of(char *json, const char *key) { return strstr(json, key) + strlen(key); }

// Ends the text that starts here at its closing quote, and gives what follows.
static char *cut(char *text) {
    while (*text != '"') text += *text == '\\' ? 2 : 1;
    *text = 0;
    return text + 1;
}

// Cuts the position and the moves out of a line, which is of no other use afterwards.
static int cut_texts(char *json, const char **position, const char ***moves) {
    char *text = value_of(json, "\"position\":\"");
    char *next = value_of(json, "\"moves\":");
    int count = 0;
    *moves = malloc(strlen(json) * sizeof **moves);
    for (; *next != ']' && next[1] == '"'; next = cut(next + 2)) (*moves)[count++] = next + 2;
    cut(text);
    *position = text;
    return count;
}

static char *read_line(void) {
    char *json = NULL;
    size_t size = 0;
    if (getline(&json, &size, stdin) <= 0) exit(0);
    return json;
}

struct node after(const char **line, int length) {
    printf("{\"after\": [");
    for (int at = 0; at < length; at++) printf("%s\"%s\"", at ? "," : "", line[at]);
    printf("]}\n");
    fflush(stdout);
    char *json = read_line();
    if (strstr(json, "{\"error\"") == json) {
        fputs(json, stderr);
        exit(1);
    }
    char status = *value_of(json, "\"status\":\"");
    struct node node = {
        .status = status == 'o' ? OVER : status == 'c' ? CHANCE : TO_MOVE,
        .seat = atoi(value_of(json, "\"seat\":")),
        .lead = atof(value_of(json, "\"lead\":")),
        .result = atoi(value_of(json, "\"result\":")),
        .memory = json,
    };
    node.move_count = cut_texts(json, &node.position, &node.moves);
    return node;
}

void release(struct node *node) {
    free(node->moves);
    free(node->memory);
}

int main(void) {
    for (;;) {
        char *json = read_line();
        struct turn turn = {
            .seat = atoi(value_of(json, "\"seat\":")),
            .look_ahead = *value_of(json, "\"look_ahead\":") == 't',
            .time_ms = atol(value_of(json, "\"time_ms\":")),
            .nodes = atol(value_of(json, "\"nodes\":")),
            .depth = atoi(value_of(json, "\"depth\":")),
            .seed = strtoull(value_of(json, "\"seed\":"), NULL, 10),
        };
        turn.move_count = cut_texts(json, &turn.position, &turn.moves);
        printf("{\"move\": \"%s\"}\n", choose(&turn));
        fflush(stdout);
        free(turn.moves);
        free(json);
    }
}
