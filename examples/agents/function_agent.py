"""Takes the move that leaves it furthest ahead, in any game."""

from hotbout import Turn


def choose(turn: Turn) -> str:
    return max(turn.moves, key=lambda move: turn.state.after(move).lead(turn.seat))
