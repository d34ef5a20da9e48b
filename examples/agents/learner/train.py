"""Learns tic-tac-toe by self-play, and writes values.npy. It needs `hotbout` and `numpy`.

A board's value is for the seat that has just moved: the result if the game is over, and otherwise
the opposite of the best that the other seat can reach.
"""

import random

import hotbout
import numpy
from agent import FILE, index, values

GAMES = 8000
EXPLORATION = 0.5


def play_and_learn(state: hotbout.State, dice: random.Random) -> None:
    """Plays on to the end, and then corrects each value on the way back."""
    seat = state.to_move
    assert isinstance(seat, int)
    children = [state.after(move) for move in state.moves()]
    indexes = [index(child, seat) for child in children]
    is_exploring = dice.random() < EXPLORATION
    pick = (
        dice.randrange(len(children)) if is_exploring else int(values[indexes].argmax())
    )
    if children[pick].scores is None:
        play_and_learn(children[pick], dice)
    else:
        values[indexes[pick]] = children[pick].result(seat)
    values[index(state, 1 - seat)] = -values[indexes].max()


if __name__ == "__main__":
    dice = random.Random(1)
    # A board that has not been tried looks better than a draw, so that it will be.
    values[:] = 0.5
    start = hotbout.game("tictactoe").start()
    for _ in range(GAMES):
        play_and_learn(start, dice)
    numpy.save(FILE, values)
