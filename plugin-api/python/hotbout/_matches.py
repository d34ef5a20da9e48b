"""Matches, played on the calling thread."""

from __future__ import annotations

import json
import os
import random
import warnings
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple, TypedDict

from . import _games, _native
from ._turn import Limit, Seating, Turn

Choose = Callable[[Turn], object]
Agent = Choose | _games.Folder


class Record(TypedDict):
    """One game of a match. `players`, `scores`, `places` and `logs` have an item for each seat."""

    game: str
    players: list[str]
    winner: str | None
    scores: list[int]
    places: list[int]
    ending: str
    start: str
    moves: list[str]
    seconds: list[float]
    reports: list[dict[str, Any] | None]
    forfeits: list[dict[str, Any]]
    logs: list[str]


class FunctionSeat:
    """Gives a function its turns, for `function_player.rs`."""

    def __init__(self, choose: Choose, game: _native.Game) -> None:
        self.choose = choose
        self.game = game

    def begin(self, seat: int, seed: int, can_look_ahead: bool) -> None:
        game = self.game
        self.seating = Seating(
            game.name, seat, game.seats, seed, {}, can_look_ahead, game.parse
        )

    def act(
        self, moves: list[str], position: str, limit: Limit, state: _native.State | None
    ) -> tuple[str, str]:
        turn = Turn(self.seating, moves, position, limit)
        turn._state = state
        move = self.choose(turn)
        if move is None:
            raise TypeError(
                f"{name_of(self.choose)} returned None, and not one of turn.moves"
            )
        return str(move), json.dumps(turn._report)


class Request(NamedTuple):
    """What `matches.rs` reads."""

    game: _native.Game
    agents: list[tuple[str, Callable[[], FunctionSeat] | None]]
    games: int
    seed: int
    varied: bool
    position: str | None
    clock: str | None
    move_time: str | None
    nodes: int | None
    depth: int | None
    arena: _games.Folder
    program: Path


def match(
    *agents: Agent,
    game: _native.Game | _games.Folder = "ataxx",
    games: int = 10,
    clock: str | float | None = None,
    move_time: str | float | None = None,
    nodes: int | None = None,
    depth: int | None = None,
    position: _native.State | str | None = None,
    varied: bool = False,
    seed: int | None = None,
    arena: _games.Folder = ".",
) -> list[Record]:
    """Plays a match, and gives a record of each game. `pandas.DataFrame` reads the list.

    An agent is a function `choose(turn)`, a path, or a name such as "level1". A function runs in
    this process, so a debugger stops in it and an exception ends the match. Any other agent runs
    confined. Seats rotate, and with more agents than seats each choice of them plays `games`.

    One of `clock` ("10s+0.1s"), `move_time` ("50ms", or seconds), `nodes` and `depth` sets the
    limit; the default is that of `arena`. Every game starts from `position`, or with `varied`
    from a balanced opening. A forfeit gives a warning.
    """
    rules = game if isinstance(game, _native.Game) else _games.game(game, arena)
    if len(agents) < min(2, rules.seats):
        raise ValueError(f"a match of {rules} needs more agents than {len(agents)}")
    if sum(limit is not None for limit in (clock, move_time, nodes, depth)) > 1:
        raise ValueError("give only one of clock, move_time, nodes and depth")
    if any(count is not None and count < 1 for count in (games, nodes, depth)):
        raise ValueError("games, nodes and depth must be at least 1")
    if varied and position is not None:
        raise ValueError("give position or varied, and not both")
    request = Request(
        game=rules,
        agents=entrants(agents, rules),
        games=games,
        seed=random.SystemRandom().getrandbits(53) if seed is None else seed,
        varied=varied,
        position=None if position is None else str(rules.parse(str(position))),
        clock=None if clock is None else str(clock),
        move_time=None if move_time is None else str(move_time),
        nodes=nodes,
        depth=depth,
        arena=arena,
        program=_games.program(),
    )
    records: list[Record] = json.loads(_native.play_match(request))
    warn_of_forfeits(records)
    return records


def name_of(function: Choose) -> str:
    return getattr(function, "__name__", type(function).__name__)


def entrants(
    agents: tuple[Agent, ...], game: _native.Game
) -> list[tuple[str, Callable[[], FunctionSeat] | None]]:
    """Functions of one name are told apart by their places in the call."""
    names = [
        name_of(agent) if callable(agent) else os.fspath(agent) for agent in agents
    ]
    found: list[tuple[str, Callable[[], FunctionSeat] | None]] = []
    for number, (name, agent) in enumerate(zip(names, agents), start=1):
        if callable(agent):
            unique = name if names.count(name) == 1 else f"{name} {number}"
            found.append((unique, partial(FunctionSeat, agent, game)))
        else:
            found.append((name, None))
    return found


def warn_of_forfeits(records: list[Record]) -> None:
    """Gives one warning for each agent that has forfeited, with its first fault."""
    faults: dict[str, list[dict[str, Any]]] = {}
    for record in records:
        for forfeit in record["forfeits"]:
            faults.setdefault(record["players"][forfeit["seat"]], []).append(forfeit)
    for name, (first, *others) in faults.items():
        text = (
            f"{name} forfeited {1 + len(others)} of the games; first, {first['detail']}"
        )
        warnings.warn(f"{text}\n{first['log']}".rstrip(), stacklevel=3)
