"""A driver script: plays one game of tic-tac-toe between two commands, through board.txt.

Usage: driver.py K COMMAND_FOR_X COMMAND_FOR_O, such as: driver.py 3 "hotbout move" ./playerB
"""

import shlex
import subprocess
import sys
from pathlib import Path


def has_line(board: list[str], k: int, mark: str) -> bool:
    length = k if k < 4 else k // 2
    own = {divmod(cell, k) for cell, held in enumerate(board) if held == mark}
    return any(
        all((row + step * down, column + step * right) in own for step in range(length))
        for row, column in own
        for down, right in [(0, 1), (1, 0), (1, 1), (1, -1)]
    )


def play(k: int, commands: list[str]) -> str:
    board = ["_"] * (k * k)
    for ply in range(k * k):
        mark, command = "XO"[ply % 2], shlex.split(commands[ply % 2])
        Path("board.txt").write_text("".join(board))
        cell = int(subprocess.check_output(command, input=f"{k}\n", text=True))
        if not 0 <= cell < k * k or board[cell] != "_":
            return f"{mark} forfeits with the move {cell}"
        board[cell] = mark
        print(f"{mark} plays {cell}: {''.join(board)}")
        if has_line(board, k, mark):
            return f"{mark} wins"
    return "draw"


if __name__ == "__main__":
    if len(sys.argv) != 4:
        sys.exit(__doc__)
    print(play(int(sys.argv[1]), sys.argv[2:]))
