"""Any of OpenSpiel's games, as a class for hotbout."""

import copy
import random
from typing import Any

try:
    import pyspiel  # type: ignore[import-not-found]
except ImportError:
    raise SystemExit(
        "OpenSpiel's games need its package: run `python3 -m pip install open-spiel`, "
        "in a virtual environment that is on hotbout's PATH"
    ) from None

Type = pyspiel.GameType


class Game:
    """A game of OpenSpiel.

    The option `game` is its short name, and any other is one of its own parameters.
    """

    def __init__(self, game: str = "", **parameters: Any) -> None:
        self.rules = load(game, parameters)
        self.state = self.rules.new_initial_state()
        self.seats = self.rules.num_players()
        self.kind = self.rules.get_type()
        if self.kind.dynamics == Type.Dynamics.MEAN_FIELD:
            raise SystemExit(f"{game} is a mean-field game, which has no seats")
        if self.kind.chance_mode == Type.ChanceMode.SAMPLED_STOCHASTIC:
            raise SystemExit(
                f"{game} rolls its own dice, so that its games could not be replayed"
            )
        # Its own bound leaves chance out, and counts moves that are made at once as one.
        self.max_plies = min(
            100_000, max(10_000, (self.seats + 2) * self.rules.max_game_length())
        )
        has_secrets = self.kind.information != Type.Information.PERFECT_INFORMATION
        # hotbout takes a method that is None for one that the game does not have.
        self.view = self.information if has_secrets else None
        is_in_turns = self.kind.dynamics == Type.Dynamics.SEQUENTIAL
        self.playout = self.roll_out if is_in_turns else None
        self.actions: dict[int, dict[str, int]] = {}

    def __deepcopy__(self, memo: Any) -> "Game":
        twin = copy.copy(self)
        twin.state = self.state.clone()
        twin.view = self.view and twin.information
        twin.playout = self.playout and twin.roll_out
        return twin

    def to_move(self) -> Any:
        if self.state.is_chance_node():
            return "chance"
        if self.state.is_simultaneous_node():
            return [
                seat for seat in range(self.seats) if self.state.legal_actions(seat)
            ]
        return self.state.current_player()

    def named(self, player: int, actions: list[int]) -> dict[str, int]:
        """Each action by its name, with its number too where names are shared."""
        names = [
            "_".join(self.state.action_to_string(player, it).split()) for it in actions
        ]
        if len(set(names)) < len(names) or not all(
            0 < len(name) < 150 for name in names
        ):
            names = [f"{name[:40]}({action})" for name, action in zip(names, actions)]
        self.actions = {**self.actions, player: dict(zip(names, actions))}
        return self.actions[player]

    def moves(self, seat: int) -> list[str]:
        """As OpenSpiel writes it, with _ for each space."""
        return list(self.named(seat, self.state.legal_actions(seat)))

    def chances(self) -> dict[str, float]:
        weights = dict(self.state.chance_outcomes())
        actions = self.named(self.state.current_player(), list(weights))
        return {name: weights[action] for name, action in actions.items()}

    def play(self, move: Any) -> None:
        if isinstance(move, list):
            chosen = {
                seat: self.actions[seat][it] for seat, it in zip(self.to_move(), move)
            }
            self.state.apply_actions(
                [chosen.get(seat, -1) for seat in range(self.seats)]
            )
        else:
            self.state.apply_action(self.actions[self.state.current_player()][move])

    def scores(self) -> Any:
        return self.state.returns() if self.state.is_terminal() else None

    def information(self, seat: int) -> Any:
        if self.kind.provides_information_state_string:
            return self.state.information_state_string(seat)
        if self.kind.provides_observation_string:
            return self.state.observation_string(seat)
        return self.state.observation_tensor(seat)

    def roll_out(self, rng: random.Random) -> Any:
        return pyspiel.RandomRolloutEvaluator(1, rng.getrandbits(31)).evaluate(
            self.state
        )

    def __str__(self) -> str:
        return str(self.state)


def load(game: str, parameters: dict[str, Any]) -> Any:
    """The game, with each parameter of the type that it declares."""
    kinds = {kind.short_name: kind for kind in pyspiel.registered_games()}
    if game not in kinds:
        import difflib

        likeliest = difflib.get_close_matches(game, kinds, 1) or ["backgammon"]
        raise SystemExit(
            f"OpenSpiel has no game {game!r}; try openspiel:game={likeliest[0]}"
        )
    for key, default in kinds[game].parameter_specification.items():
        if key in parameters and isinstance(default, (float, str)):
            parameters[key] = type(default)(parameters[key])
    return pyspiel.load_game(game, parameters)
