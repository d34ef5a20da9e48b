from os import PathLike
from typing import Any, Literal, final

from ._matches import Request

VERSION: str

@final
class Game:
    """A game's rules, under some options. `hotbout.game` gives one."""

    @property
    def name(self) -> str:
        """The name, with the options that differ from their defaults."""
    @property
    def seats(self) -> int:
        """How many seats the game has."""
    @property
    def rules(self) -> str:
        """The rules and the notation, for people."""
    def start(self, seed: int = 0) -> State:
        """The first state. A game with a random layout takes it from the seed."""
    def parse(self, text: str) -> State:
        """The state that a text such as `str(state)` stands for."""

@final
class State:
    """One moment of a game. It never changes."""

    @property
    def to_move(self) -> int | Literal["chance"] | None:
        """The seat that moves next, or None once the game is over."""
    @property
    def scores(self) -> list[int] | None:
        """Each seat's score, or None until the game is over."""
    def moves(self) -> list[str]:
        """The legal moves, or those that chance may make."""
    def after(self, step: str | int, /) -> State:
        """The state after a move. An illegal one raises a ValueError."""
    def lead(self, seat: int) -> float:
        """The game's own evaluation: how far ahead a seat is."""
    def result(self, seat: int) -> int:
        """Once the game is over: 1 for a win, 0 for a draw and -1 for a loss."""
    def chances(self) -> dict[str, float]:
        """The probability of each of chance's moves."""
    def view(self, seat: int) -> str:
        """What a seat may see, as text."""
    def picture(self) -> str:
        """The board, drawn in characters."""
    def planes(self, seat: int | None = None) -> Any:
        """What a seat may see, as a NumPy array of planes, rows and columns."""

def open_game(
    name: str, arena: str | PathLike[str], program: PathLike[str]
) -> Game: ...
def built_in(name: str) -> Game: ...
def game_names(arena: str | PathLike[str]) -> list[str]: ...
def play_match(request: Request) -> str: ...
def close() -> None: ...
def forget_processes() -> None: ...
