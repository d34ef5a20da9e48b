"""A Rush Hour heuristic: the red car, and each car in its way."""

import json
import math
import sys


def estimate(cells: str) -> int:
    size, nose = math.isqrt(len(cells)), cells.rindex("A")
    if "AA" in cells:
        ahead = cells[nose + 1 : (nose // size + 1) * size]
    else:
        ahead = cells[nose + size :: size]
    return 1 + len(set(ahead) - set("ox")) if ahead else 0


for line in sys.stdin:
    states = json.loads(line)["states"]
    print(json.dumps({"estimates": [estimate(cells) for cells in states]}), flush=True)
