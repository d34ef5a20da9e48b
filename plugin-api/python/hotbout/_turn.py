"""What an agent's `choose` is given.

The `hotbout` command carries this file too, for a Python that does not have the package.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from math import inf
from random import Random
from time import perf_counter
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from hotbout import State

Limit = tuple[float, float, int, int]


class Seating:
    """What stays the same in all of one seat's turns of one game."""

    def __init__(
        self,
        game: str,
        seat: int,
        seats: int,
        seed: int,
        options: dict[str, str],
        can_look_ahead: bool,
        find_state: Callable[[str], Any],
    ) -> None:
        self.game = game
        self.seat = seat
        self.seats = seats
        self.rng = Random(seed)
        self.options = options
        self.can_look_ahead = can_look_ahead
        self.find_state = find_state


class Turn:
    """One move's worth of a game, as the seat that is to move may know it."""

    moves: list[str]
    """The legal moves. `choose` returns one of them."""
    seat: int
    """This agent's seat, counted from 0."""
    position: str
    """What this seat may see, in the game's notation."""
    rng: Random
    """A source of random numbers that is seeded for this game, so that it can be repeated."""

    _state: State | None = None
    _visited = 0
    _report: dict[str, object] | None = None

    def __init__(
        self, seating: Seating, moves: list[str], position: str, limit: Limit
    ) -> None:
        self.moves = moves
        self.seat = seating.seat
        self.position = position
        self.rng = seating.rng
        self._seating = seating
        self._limit = limit
        self._started = perf_counter()

    @property
    def state(self) -> State:
        """The state to look ahead from. Whatever this seat cannot see is dealt at random."""
        if self._state is None:
            if not self.can_look_ahead:
                raise ValueError("the game has secrets, and no `sample` to deal them")
            self._state = self._seating.find_state(self.position)
        assert self._state is not None
        return self._state

    @property
    def can_look_ahead(self) -> bool:
        """False in a game that has secrets and cannot deal them, where there is no `state`."""
        return self._seating.can_look_ahead

    @property
    def game(self) -> str:
        """The game's name and options, such as "tictactoe:k=10"."""
        return self._seating.game

    @property
    def seats(self) -> int:
        """How many seats the game has."""
        return self._seating.seats

    @property
    def options(self) -> dict[str, str]:
        """The options that this agent was given, in agent.toml or on the command line."""
        return self._seating.options

    @property
    def time_left(self) -> float:
        """The seconds left, for the game or for this move. It is infinite if time is no limit."""
        return self._limit[0] - (perf_counter() - self._started)

    @property
    def nodes(self) -> int | None:
        """How many states to search, if that is the limit."""
        return self._limit[2] or None

    @property
    def depth(self) -> int | None:
        """How many plies to search, if that is the limit."""
        return self._limit[3] or None

    def should_stop(self, seconds: float = inf) -> bool:
        """Whether a search has used this move's safe share of the time, or else `seconds`.

        Call it once for each state: under a limit of nodes, it counts the calls instead.
        """
        _, budget, nodes, depth = self._limit
        if nodes or depth:
            self._visited += 1
            return 0 < nodes < self._visited
        spent = perf_counter() - self._started
        return spent > budget or spent > seconds

    def report(
        self,
        score: float | None = None,
        mate: int | None = None,
        depth: int | None = None,
        nodes: int | None = None,
        pv: Iterable[str] = (),
    ) -> None:
        """Says what the search has found. The last report is kept with the move."""
        numbers = {"score": score, "mate": mate, "depth": depth, "nodes": nodes}
        self._report = {key: round(it) for key, it in numbers.items() if it is not None}
        self._report["pv"] = [str(move) for move in pv]

    def __repr__(self) -> str:
        return f"<Turn of seat {self.seat} at {self.game}: {self.position!r}>"
