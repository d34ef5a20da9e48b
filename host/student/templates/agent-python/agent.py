"""An agent. Each line on stdin is a turn, and a line on stdout answers it."""

import json
import random
import sys
from typing import Any


def choose(turn: dict[str, Any]) -> str:
    """Picks one of turn["moves"], the legal moves.

    turn["position"] is the position as text, turn["view"] is the same as data,
    and turn["time_ms"] is the CPU time left. To see it all, print it on stderr.
    """
    moves: list[str] = turn["moves"]
    return random.Random(f"{turn['seed']} {turn['position']}").choice(moves)


if __name__ == "__main__":
    for line in sys.stdin:
        print(json.dumps({"move": choose(json.loads(line))}), flush=True)
