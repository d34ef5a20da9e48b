"""Reads k on stdin and the board from board.txt, and prints a cell."""

from pathlib import Path


def choose(k: int, cells: str) -> int:
    """Plays the free cell nearest the centre. Anything that you print must go to stderr."""

    def distance(cell: int) -> int:
        row, column = divmod(cell, k)
        return abs(2 * row - k + 1) + abs(2 * column - k + 1)

    return min((cell for cell, mark in enumerate(cells) if mark == "_"), key=distance)


if __name__ == "__main__":
    print(choose(int(input()), Path("board.txt").read_text().strip()))
