"""An agent. Each line on stdin is a turn, and a line on stdout answers it."""

import json
import math
import sys
import time
from collections.abc import Callable
from typing import Any

Message = dict[str, Any]
WIN = 1e10


def choose(turn: Message, after: Callable[[list[str]], Message]) -> str:
    """Picks one of turn["moves"] by alpha-beta, one ply deeper each time until its time is up.

    turn["position"] is the position as text, and turn["view"] the same as data. after(line) gives
    the position after a list of moves. To see all that they hold, print them on stderr.
    """
    moves: list[str] = list(turn["moves"])
    seconds = math.inf if turn["time_ms"] is None else min(0.1, turn["time_ms"] / 10_000)
    deadline = time.monotonic() + seconds
    plies = (turn["depth"] or 20) if turn["look_ahead"] and len(moves) > 1 else 0
    visited = 0

    def value(line: list[str], depth: int, alpha: float, beta: float) -> float:
        nonlocal visited
        visited += 1
        if visited > (turn["nodes"] or math.inf) or time.monotonic() > deadline:
            raise TimeoutError
        node = after(line)
        if node["status"] == "over":
            return float(node["result"] * WIN + node["scores"][turn["seat"]])
        if node["status"] == "chance" or depth == 0:
            return float(node["lead"])  # A better evaluation of node["position"] goes here.
        is_mine = node["seat"] == turn["seat"]
        for move in node["moves"]:
            worth = value([*line, move], depth - 1, alpha, beta)
            alpha, beta = (max(alpha, worth), beta) if is_mine else (alpha, min(beta, worth))
            if alpha >= beta:
                break
        return alpha if is_mine else beta

    try:
        for depth in range(plies):
            best = -math.inf
            for move in moves.copy():
                worth = value([move], depth, best, math.inf)
                if worth > best:
                    best = worth
                    moves.remove(move)
                    moves.insert(0, move)
    except TimeoutError:
        pass
    return moves[0]


def ask(line: list[str]) -> Message:
    print(json.dumps({"after": line}), flush=True)
    answer: Message = json.loads(input())
    return answer


if __name__ == "__main__":
    for request in sys.stdin:
        print(json.dumps({"move": choose(json.loads(request), ask)}), flush=True)
