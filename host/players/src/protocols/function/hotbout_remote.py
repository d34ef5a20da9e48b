"""A game's state for a Python that does not have the rules: it asks hotbout, in `questions.rs`."""

from __future__ import annotations

from collections.abc import Callable
from functools import cached_property
from typing import Any


class Host:
    """The way to hotbout, for as long as one game lasts."""

    def __init__(self, exchange: Callable[[str], Any]) -> None:
        self.exchange = exchange
        self.is_playing = True

    def ask(self, question: str) -> Any:
        if not self.is_playing:
            raise RuntimeError("this state is from an earlier game")
        answer = self.exchange(question)
        if isinstance(answer, dict) and "error" in answer:
            raise ValueError(answer["error"])
        return answer

    def root(self, _position: str) -> RemoteState:
        number, summary = self.ask("root")
        return RemoteState(self, number, "", summary)


class RemoteState:
    """Has the members of `hotbout.State`, which documents them."""

    def __init__(self, host: Host, root: int, line: str, summary: list[Any]) -> None:
        self._host = host
        self._root = root
        self._line = line
        self.to_move, self._leads, self._ending = summary

    def _ask(self, verb: str, seat: int = 0, more: str = "") -> Any:
        return self._host.ask(f"{verb} {self._root} {seat}{self._line}{more}")

    @cached_property
    def _children(self) -> dict[str, list[Any]]:
        return dict(self._ask("children"))

    @cached_property
    def _text(self) -> str:
        return str(self._ask("text"))

    @property
    def scores(self) -> list[int] | None:
        return list(self._ending[0]) if self._ending else None

    def moves(self) -> list[str]:
        return list(self._children)

    def after(self, move: str | int) -> RemoteState:
        summary = self._children.get(str(move)) or self._spelt_otherwise(str(move))
        return RemoteState(self._host, self._root, f"{self._line} {move}", summary)

    def _spelt_otherwise(self, move: str) -> Any:
        try:
            if move.split() == [move]:
                return self._ask("summary", more=f" {move}")
        except ValueError:
            pass
        legal = "the legal moves are " + ", ".join(self._children)
        advice = legal if self._children else "the game is over"
        raise ValueError(f"{move!r} is not a legal move here; {advice}")

    def lead(self, seat: int) -> float:
        return float(self._leads[seat])

    def result(self, seat: int) -> int:
        if not self._ending:
            raise ValueError("the game is not over")
        return int(self._ending[1][seat])

    def chances(self) -> dict[str, float]:
        if self.to_move != "chance":
            return {}
        weights = self._ask("weights")
        return {
            move: weight / sum(weights) for move, weight in zip(self._children, weights)
        }

    def view(self, seat: int) -> str:
        return str(self._ask("view", seat))

    def picture(self) -> str:
        return str(self._ask("picture"))

    def planes(self, seat: int | None = None) -> Any:
        import numpy

        if seat is None:
            seat = self.to_move if isinstance(self.to_move, int) else 0
        planes = self._ask("planes", seat)
        return numpy.array(planes["values"], dtype=numpy.float32).reshape(
            planes["shape"]
        )

    def __str__(self) -> str:
        return self._text

    def __repr__(self) -> str:
        return f"<State {self._text!r}>"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, RemoteState) and self._text == other._text

    def __hash__(self) -> int:
        return hash(self._text)

    def __copy__(self) -> RemoteState:
        return self

    def __deepcopy__(self, _copied: object) -> RemoteState:
        return self
