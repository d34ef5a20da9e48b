"""Serves the class Game of the file that is named, through hotbout's rules protocol."""

import copy
import importlib.machinery
import importlib.util
import itertools
import json
import os
import random
import sys
import time
from typing import Any

Message = dict[str, Any]

# The most that an evaluation counts for, so that a won game outranks it.
MAX_LEAD = 1e9


def has(game: Any, method: str) -> bool:
    return getattr(game, method, None) is not None


def load(path: str) -> Any:
    # Its folder comes last, so that a game called chess.py can still import chess.
    sys.path.append(os.path.dirname(path))
    loader = importlib.machinery.SourceFileLoader("game", path)
    spec = importlib.machinery.ModuleSpec("game", loader, origin=path)
    spec.has_location = True
    module = importlib.util.module_from_spec(spec)
    sys.modules["game"] = module
    loader.exec_module(module)
    return module.Game


def plain(value: Any) -> Any:
    """Stands in for what JSON has no form for, such as a set or one of NumPy's values."""
    if hasattr(value, "tolist"):
        return value.tolist()
    if isinstance(value, (set, frozenset)):
        return sorted(value)
    if hasattr(value, "__iter__"):
        return list(value)
    if hasattr(value, "__float__"):
        return float(value)
    raise TypeError(f"{value!r} is no text, number, list or dict")


def text_of(game: Any) -> str:
    # Python's own text for an object holds its address, which differs from run to run.
    kind: Any = type(game)
    has_text = (
        kind.__str__ is not object.__str__ or kind.__repr__ is not object.__repr__
    )
    return str(game) if has_text else str(getattr(game, "__dict__", ""))


def what_is_next(game: Any) -> Message:
    scores = game.scores()
    if scores is not None:
        return {"scores": scores}
    mover = game.to_move()
    if isinstance(mover, (list, tuple, set, range)):
        seats = sorted(mover)
        return {"to_move": seats, "moves": [game.moves(seat) for seat in seats]}
    if mover == "chance":
        chances = game.chances()
        return {
            "to_move": mover,
            "moves": list(chances),
            "weights": list(chances.values()),
        }
    return {"to_move": mover, "moves": game.moves(mover)}


def extras(game: Any, wanted: list[str]) -> Message:
    reply: Message = {}
    if "text" in wanted:
        reply["text"] = text_of(game)
    if "views" in wanted and has(game, "view"):
        reply["views"] = [game.view(seat) for seat in range(game.seats)]
    if "leads" in wanted and has(game, "lead"):
        leads = (float(game.lead(seat)) for seat in range(game.seats))
        reply["leads"] = [max(-MAX_LEAD, min(lead, MAX_LEAD)) for lead in leads]
    # Many a class keeps its cells in an attribute of this name.
    if "board" in wanted and has(game, "board"):
        reply["board"] = game.board() if callable(game.board) else None
    return reply


def random_move(game: Any, rng: random.Random) -> Any:
    mover = game.to_move()
    if isinstance(mover, (list, tuple, set, range)):
        return [rng.choice(list(game.moves(seat))) for seat in sorted(mover)]
    if mover == "chance":
        chances = game.chances()
        return rng.choices(list(chances), list(chances.values()))[0]
    return rng.choice(list(game.moves(mover)))


class Server:
    """Has a method for each kind of request."""

    def __init__(self, path: str) -> None:
        self.game_class = load(path)
        self.states: dict[int, Any] = {}
        self.numbers = itertools.count()
        self.first: Any = None

    def answer(self, request: Message) -> Message:
        for number in request.get("forget", ()):
            del self.states[number]
        reply: Message = getattr(self, request["ask"])(request)
        return reply

    def give(self, game: Any, request: Message) -> Message:
        reply = what_is_next(game)
        reply["state"] = number = next(self.numbers)
        self.states[number] = game
        if "want" in request:
            reply.update(extras(game, request["want"]))
        return reply

    def take(self, request: Message) -> Any:
        if request.get("keep"):
            return copy.deepcopy(self.states[request["state"]])
        return self.states.pop(request["state"])

    def with_options(self, request: Message) -> Any:
        """A game on which to call parse or sample, which can then read the options from it."""
        if self.first is None:
            self.first = self.game_class(**request["options"])
        return self.first

    def describe(self, request: Message) -> Message:
        import inspect

        parameters = inspect.signature(self.game_class).parameters.values()
        named = [
            it
            for it in parameters
            if it.kind in (it.POSITIONAL_OR_KEYWORD, it.KEYWORD_ONLY)
        ]
        simple = (bool, int, float, str)
        paragraphs = inspect.cleandoc(self.game_class.__doc__ or "").split("\n\n")
        return {
            "options": {
                it.name: it.default if isinstance(it.default, simple) else None
                for it in named
            },
            "any_options": any(it.kind == it.VAR_KEYWORD for it in parameters),
            "summary": paragraphs[0] or None,
            "rules": paragraphs[1:],
            "notation": self.game_class.moves.__doc__,
        }

    def start(self, request: Message) -> Message:
        game = self.game_class(**request["options"])
        reply = self.give(game, request)
        reply["seats"] = game.seats
        reply["max_plies"] = getattr(game, "max_plies", None)
        reply["answers"] = [
            "look",
            "playout",
            *(it for it in ("parse", "sample") if has(game, it)),
        ]
        return reply

    def parse(self, request: Message) -> Message:
        first = self.with_options(request)
        try:
            return self.give(first.parse(request["position"]), request)
        except Exception as error:  # noqa: BLE001 (any failure means the same)
            return {"unreadable": f"{type(error).__name__}: {error}"}

    def sample(self, request: Message) -> Message:
        rng = random.Random(request["seed"])
        game = self.with_options(request).sample(request["view"], request["seat"], rng)
        return self.give(game, request)

    def play(self, request: Message) -> Message:
        game = self.take(request)
        game.play(request["move"])
        return self.give(game, request)

    def look(self, request: Message) -> Message:
        return extras(self.states[request["state"]], request["want"])

    def playout(self, request: Message) -> Message:
        game = self.take(request)
        rng = random.Random(request["seed"])
        if has(game, "playout"):
            return {"scores": game.playout(rng)}
        deadline = time.process_time() + request["time_ms"] / 1000
        while (scores := game.scores()) is None and time.process_time() < deadline:
            game.play(random_move(game, rng))
        return {"scores": scores}


def failure(error: BaseException) -> Message:
    """The traceback, without the frames that are not the game's own."""
    import traceback

    if isinstance(error, SystemExit) and isinstance(error.code, str):
        return {"error": error.code}
    report = traceback.TracebackException.from_exception(error)
    report.stack[:] = [
        it for it in report.stack if not it.filename.startswith(("hotbout", "<"))
    ]
    return {"error": "".join(report.format())[-4000:]}


def main() -> None:
    # The game may print, and may even read: neither touches the protocol.
    requests = os.fdopen(os.dup(0), "rb")
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    encode = json.JSONEncoder(
        default=plain, allow_nan=False, check_circular=False
    ).encode
    decode = json.JSONDecoder().raw_decode
    server = None
    for line in requests:
        try:
            server = server or Server(sys.argv[1])
            reply = encode(server.answer(decode(line.decode())[0]))
        except BaseException as error:  # noqa: BLE001 (the host reports it)
            reply = encode(failure(error))
        replies.write(f"{reply}\n".encode())
        replies.flush()


main()
