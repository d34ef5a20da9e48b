"""An agent. hotbout calls `choose` for each move; what you print goes to your report."""

from __future__ import annotations

from math import inf
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from hotbout import State, Turn


def choose(turn: Turn) -> str:
    """Searches one ply deeper each time until its time is up, and gives the best move so far."""
    moves = turn.moves
    try:
        for depth in range(
            (turn.depth or 30) if turn.can_look_ahead and len(moves) > 1 else 0
        ):
            best = -inf
            for move in moves.copy():
                worth = value(turn, turn.state.after(move), depth, best, inf)
                if worth > best:
                    best = worth
                    moves.insert(0, moves.pop(moves.index(move)))
    except TimeoutError:
        pass
    return moves[0]


def value(turn: Turn, state: State, depth: int, alpha: float, beta: float) -> float:
    """What a state is worth to this seat, by alpha-beta."""
    if turn.should_stop(seconds=0.1):
        raise TimeoutError
    if state.to_move is None:
        return state.result(turn.seat) * (1e12 + depth)
    if depth == 0 or state.to_move == "chance":
        return state.lead(turn.seat)  # A better evaluation goes here.
    for move in state.moves():
        worth = value(turn, state.after(move), depth - 1, alpha, beta)
        if state.to_move == turn.seat:
            alpha = max(alpha, worth)
        else:
            beta = min(beta, worth)
        if alpha >= beta:
            break
    return alpha if state.to_move == turn.seat else beta
