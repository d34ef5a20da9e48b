"""Plays tic-tac-toe by the values that train.py has learnt."""

from pathlib import Path
from typing import Any

import numpy
from hotbout import State, Turn

FILE = Path(__file__).with_name("values.npy")
DIGITS = numpy.outer([1, 2], 3 ** numpy.arange(9)).ravel()
values: Any = numpy.load(FILE) if FILE.exists() else numpy.zeros(3**9)


def index(state: State, seat: int) -> int:
    """The board as a number in base 3, with 1 for this seat's marks and 2 for the other's."""
    return int(state.planes(seat)[:2].ravel() @ DIGITS)


def choose(turn: Turn) -> str:
    return max(
        turn.moves, key=lambda move: values[index(turn.state.after(move), turn.seat)]
    )
