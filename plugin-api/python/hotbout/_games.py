"""Finding a game by its name."""

from __future__ import annotations

import os
from functools import cache
from pathlib import Path

from . import _native

Folder = str | os.PathLike[str]


def game(name: Folder, arena: Folder = ".", **options: object) -> _native.Game:
    """A game, named as on the command line: "ataxx", "tictactoe:k=10" or "./stones.py".

    A name may also be that of a game in the `games/` folder of `arena`. A dropped game has its
    trial first, and runs confined. Options may be keywords too: `game("tictactoe", k=10)`.
    """
    text = os.fspath(name)
    for key, value in options.items():
        separator = "," if ":" in os.path.splitdrive(text)[1] else ":"
        text += f"{separator}{key}={str(value).lower() if isinstance(value, bool) else value}"
    return _native.open_game(text, arena, program())


def games(arena: Folder = ".") -> list[str]:
    """The names of the built-in games, and of those in the `games/` folder of `arena`."""
    return _native.game_names(arena)


@cache
def program() -> Path:
    """The `hotbout` command that came with this package, which hosts plugins."""
    name = "Scripts/hotbout.exe" if os.name == "nt" else "bin/hotbout"
    # Each of pip's schemes puts the commands in a folder that lies beside one above the package.
    places = (folder / name for folder in Path(__file__).absolute().parents)
    return next((place for place in places if place.is_file()), Path("hotbout"))
