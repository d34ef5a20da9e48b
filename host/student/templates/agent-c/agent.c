// Alpha-beta, one ply deeper each time. Anything that you print must go to stderr.
#include "agent.h"

#include <math.h>
#include <string.h>
#include <time.h>

enum { MAX_DEPTH = 20 };
static const double WIN = 1e10;

struct search {
    const struct turn *turn;
    const char *line[MAX_DEPTH];
    double deadline_ms;
    long visited;
};

static double now_ms(void) {
    struct timespec now;
    timespec_get(&now, TIME_UTC);
    return now.tv_sec * 1e3 + now.tv_nsec / 1e6;
}

static int is_spent(const struct search *search) {
    if (search->turn->depth) return 0;
    long nodes = search->turn->nodes;
    return nodes ? search->visited >= nodes : now_ms() > search->deadline_ms;
}

// The worth to this seat of the first `length` moves of the line.
static double value(struct search *search, int length, int depth, double alpha, double beta) {
    search->visited++;
    struct node node = after(search->line, length);
    // A better evaluation of node.position goes here.
    double worth = node.status == OVER ? node.result * WIN : node.lead;
    if (node.status == TO_MOVE && depth > 0) {
        int is_mine = node.seat == search->turn->seat;
        for (int at = 0; at < node.move_count && alpha < beta && !is_spent(search); at++) {
            search->line[length] = node.moves[at];
            double found = value(search, length + 1, depth - 1, alpha, beta);
            if (is_mine && found > alpha) alpha = found;
            if (!is_mine && found < beta) beta = found;
        }
        worth = is_mine ? alpha : beta;
    }
    release(&node);
    return worth;
}

const char *choose(struct turn *turn) {
    struct search search = {.turn = turn};
    search.deadline_ms = now_ms() + (turn->time_ms < 1000 ? turn->time_ms / 10.0 : 100);
    const char **moves = turn->moves;
    int plies = turn->depth && turn->depth < MAX_DEPTH ? turn->depth : MAX_DEPTH;
    for (int depth = 0; depth < plies && turn->look_ahead && turn->move_count > 1; depth++) {
        double best = -INFINITY;
        for (int at = 0; at < turn->move_count; at++) {
            search.line[0] = moves[at];
            double worth = value(&search, 1, depth, best, INFINITY);
            if (is_spent(&search)) return moves[0];
            if (worth > best) {
                best = worth;
                memmove(moves + 1, moves, at * sizeof *moves);
                moves[0] = search.line[0];
            }
        }
    }
    return moves[0];
}
