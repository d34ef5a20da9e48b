"""Loads an agent's file, and calls its `choose` for each turn. `mod.rs` describes the lines."""

from __future__ import annotations

import sys

# This folder has links to the agent's files, of which one called `random.py` must hide no module.
sys.path.append(sys.path.pop(0))

import json
import os
from collections.abc import Callable
from types import ModuleType
from typing import Any

from hotbout_remote import Host, RemoteState
from hotbout_turn import Seating, Turn


class Pipes:
    """Takes stdin and stdout, so that the agent reads nothing, and what it prints goes to its log."""

    def __init__(self) -> None:
        self.lines = os.fdopen(os.dup(0), "rb")
        self.output = os.dup(1)
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        os.dup2(2, 1)

    def say(self, line: str) -> None:
        rest = f"{line}\n".encode()
        while rest:
            rest = rest[os.write(self.output, rest) :]

    def exchange(self, question: str) -> Any:
        self.say(f"ask {question}")
        return json.loads(self.lines.readline())


def import_package() -> ModuleType:
    """The `hotbout` package, or where that is not installed, as much of it as an agent needs."""
    try:
        import hotbout

        # An agent's own file may have that name.
        if hasattr(hotbout, "Turn"):
            return hotbout
    except ImportError:
        pass
    stand_in = sys.modules["hotbout"] = ModuleType("hotbout")
    vars(stand_in).update(Turn=Turn, State=RemoteState, __version__=None)
    return stand_in


def load(path: str) -> Callable[[Turn], object]:
    sys.path.insert(0, os.path.dirname(path))
    module = sys.modules["__agent__"] = ModuleType("__agent__")
    module.__file__ = path
    with open(path, "rb") as source:
        exec(compile(source.read(), path, "exec"), vars(module))  # noqa: S102
    choose: Callable[[Turn], object] | None = vars(module).get("choose")
    if not callable(choose):
        sys.exit(f"{path} has no function choose(turn)")
    return choose


def serve(path: str) -> None:
    pipes = Pipes()
    package = import_package()
    choose = load(path)
    pipes.say("ready")
    host = Host(pipes.exchange)
    for data in pipes.lines:
        line = data.decode()
        if line[0] == "{":
            host.is_playing = False
            host = Host(pipes.exchange)
            given = json.loads(line)
            has_rules = package.__version__ == given.pop("version")
            is_native = given.pop("is_plain") and has_rules
            find_state = (
                package._native.built_in(given["game"]).parse
                if is_native
                else host.root
            )
            seating = Seating(find_state=find_state, **given)
            pipes.say("ready")
            continue
        time_left, budget, nodes, depth, moves, position = line[:-1].split("\t", 5)
        limit = (float(time_left), float(budget), int(nodes), int(depth))
        turn = Turn(seating, moves.split(), position.replace("\x1e", "\n"), limit)
        move = choose(turn)
        if turn._report:
            pipes.say(f"report {json.dumps(turn._report)}")
        if move is None:
            sys.exit("choose(turn) returned None: it must return one of turn.moves")
        pipes.say(f"move {move}".replace("\n", " "))


def show_failure(kind: type[BaseException], error: BaseException, trace: Any) -> None:
    """Prints a traceback from the agent's own first frame."""
    while trace and trace.tb_frame.f_globals is globals():
        trace = trace.tb_next
    sys.__excepthook__(kind, error.with_traceback(trace), trace)


if __name__ == "__main__":
    sys.excepthook = show_failure
    del sys.argv[0]
    serve(sys.argv[0])
