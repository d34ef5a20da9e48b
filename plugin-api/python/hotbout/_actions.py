"""Numbers for a game's moves, since a learner's actions must be numbers from a fixed range."""

from __future__ import annotations

from functools import cache
from random import Random

from ._native import Game, State

SAMPLE_PLIES = 20_000
GAMES_WITHOUT_NEWS = 50


def after_chance(state: State, dice: Random) -> State:
    """The state once chance has made all of the moves that are due."""
    while state.to_move == "chance":
        chances = state.chances()
        state = state.after(dice.choices(list(chances), list(chances.values()))[0])
    return state


class Actions:
    """Each move that random play has shown has a number of its own, in the order of their texts.

    Spare numbers follow. In any state they stand for the legal moves that have none, in order.
    """

    def __init__(self, game: Game) -> None:
        seen: set[str] = set()
        widest = plies = quiet_games = 0
        dice = Random(0)
        while plies < SAMPLE_PLIES and quiet_games < GAMES_WITHOUT_NEWS:
            known = len(seen)
            state = after_chance(game.start(dice.getrandbits(32)), dice)
            while moves := state.moves():
                seen.update(moves)
                widest = max(widest, len(moves))
                state = after_chance(state.after(dice.choice(moves)), dice)
                plies += 1
            quiet_games = quiet_games + 1 if len(seen) == known else 0
        self.moves = sorted(seen, key=lambda move: (len(move), move))
        self.count = len(self.moves) + widest
        self._numbers = {move: number for number, move in enumerate(self.moves)}

    def legal(self, state: State) -> dict[int, str]:
        """The move of each number that may be played."""
        spare = iter(range(len(self.moves), self.count))
        legal = {}
        for move in state.moves():
            number = self._numbers[move] if move in self._numbers else next(spare, None)
            if number is None:
                raise ValueError(
                    f"{state} has more rare moves than there are spare actions"
                )
            legal[number] = move
        return legal


actions_of = cache(Actions)
