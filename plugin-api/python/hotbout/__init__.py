"""The rules of every game that hotbout plays, and matches between agents.

>>> import hotbout
>>> state = hotbout.game("tictactoe").start().after("4")
>>> state.to_move, len(state.moves())
(1, 8)
"""

from __future__ import annotations

import atexit
import os
from typing import TYPE_CHECKING

from . import _native
from ._games import game, games
from ._matches import Record, match
from ._native import Game, State
from ._turn import Turn

if TYPE_CHECKING:
    from ._environment import Environment

__all__ = ["Game", "Record", "State", "Turn", "game", "games", "match", "pettingzoo"]
__version__ = _native.VERSION

atexit.register(_native.close)
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_native.forget_processes)
    os.register_at_fork(after_in_child=lambda: atexit.unregister(_native.close))


def pettingzoo(rules: Game | str, render_mode: str | None = None) -> Environment:
    """A game as one of PettingZoo's turn-based environments. It needs that package.

    `render_mode` may be "ansi" or "human". `env.moves` says which move each action is.
    """
    from ._environment import Environment

    return Environment(game(rules) if isinstance(rules, str) else rules, render_mode)
