"""A Rush Hour heuristic. Each line on stdin lists states, and a line answers it."""

import json
import math
import sys


def estimate(cells: str) -> int:
    """The red car must move, and so must each car in its way.

    The cells come row by row: A is the red car, o is free, and x is a wall.
    """
    size = math.isqrt(len(cells))
    row, column = divmod(cells.rindex("A"), size)
    if "AA" in cells:
        way = [cells[row * size + ahead] for ahead in range(column + 1, size)]
    else:
        way = [cells[ahead * size + column] for ahead in range(row + 1, size)]
    return 1 + len(set(way) - {"o", "x"}) if way else 0


if __name__ == "__main__":
    for line in sys.stdin:
        estimates = [estimate(cells) for cells in json.loads(line)["states"]]
        print(json.dumps({"estimates": estimates}), flush=True)
