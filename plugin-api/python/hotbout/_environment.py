"""A game as one of PettingZoo's turn-based environments."""

from __future__ import annotations

from random import Random
from typing import Any

import numpy
from gymnasium import spaces
from pettingzoo import AECEnv

from ._actions import actions_of, after_chance
from ._native import Game

# The largest whole number that a plane holds exactly.
LARGEST = 2.0**24


class Environment(AECEnv):  # type: ignore[misc]
    """Chance moves by itself. An observation has a seat's planes, and the mask of its actions.

    The reward comes at the end: a seat's result of 1, 0 or -1, or its score if it plays alone.
    """

    def __init__(self, game: Game, render_mode: str | None = None) -> None:
        super().__init__()
        modes = ["ansi", "human"]
        if render_mode not in [None, *modes]:
            raise ValueError(
                f"render_mode must be one of {modes}, and is {render_mode!r}"
            )
        self.metadata = {
            "name": game.name,
            "render_modes": modes,
            "is_parallelizable": False,
        }
        self.render_mode = render_mode
        self.game = game
        self.game_state = game.start()
        self.possible_agents = [f"seat_{seat}" for seat in range(game.seats)]
        self._actions = actions_of(game)
        self._dice = Random()
        self.moves = list(self._actions.moves)
        count = self._actions.count
        shape = self.game_state.planes().shape
        self.action_spaces = {
            agent: spaces.Discrete(count) for agent in self.possible_agents
        }
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(-LARGEST, LARGEST, shape, numpy.float32),
                action_mask=spaces.Box(0, 1, (count,), numpy.int8),
            )
            for agent in self.possible_agents
        }

    def observation_space(self, agent: str) -> Any:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Any:
        return self.action_spaces[agent]

    def reset(
        self, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> None:
        if seed is not None:
            self._dice.seed(seed)
        self.agents = self.possible_agents.copy()
        self.agent_selection = self.agents[0]
        self.rewards = dict.fromkeys(self.agents, 0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self.game_state = self.game.start(self._dice.getrandbits(64))
        self._advance()

    def observe(self, agent: str) -> dict[str, Any]:
        seat = self.possible_agents.index(agent)
        mask = numpy.zeros(self._actions.count, numpy.int8)
        if seat == self.game_state.to_move:
            mask[list(self._legal)] = 1
        return {"observation": self.game_state.planes(seat), "action_mask": mask}

    def step(self, action: int | None) -> None:
        if self.terminations[self.agent_selection]:
            self._was_dead_step(action)
            return
        if action is None or int(action) not in self._legal:
            raise ValueError(
                f"{action} is not a legal action here; those are {self._legal}"
            )
        self.game_state = self.game_state.after(self._legal[int(action)])
        self._advance()
        if self.render_mode == "human":
            self.render()

    def _advance(self) -> None:
        """Goes on to the next seat's turn, or to the end."""
        state = self.game_state = after_chance(self.game_state, self._dice)
        self._legal = self._actions.legal(state)
        if isinstance(state.to_move, int):
            self.agent_selection = self.possible_agents[state.to_move]
            return
        for seat, (agent, score) in enumerate(zip(self.agents, state.scores or [])):
            self.rewards[agent] = state.result(seat) if self.game.seats > 1 else score
            self.terminations[agent] = True
        self._accumulate_rewards()

    def render(self) -> str | None:
        picture = self.game_state.picture()
        if self.render_mode != "human":
            return picture
        print(picture)
        return None

    def close(self) -> None:
        """Does nothing: an environment holds nothing that must be let go."""
