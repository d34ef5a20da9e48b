"""Plays tic-tac-toe through board.txt: the free cell nearest the centre."""

from pathlib import Path

k = int(input())
board = Path("board.txt").read_text().strip()
free = [cell for cell, mark in enumerate(board) if mark == "_"]
print(min(free, key=lambda cell: abs(cell // k - k // 2) + abs(cell % k - k // 2)))
