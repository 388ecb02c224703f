"""Any game as an environment of PettingZoo, in which agents take turns."""

from typing import Any, ClassVar

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv  # type: ignore[import-untyped]

from ._board import Board
from .learning import Batch

__all__ = ["Env"]

Observation = dict[str, NDArray[np.uint8] | NDArray[np.int8]]


class Env(AECEnv[str, Observation, int]):  # type: ignore[misc]
    """The agents are the game's seats. An illegal action raises `plywood.InputError`."""

    metadata: ClassVar[dict[str, Any]] = {
        "name": "plywood_v0",
        "render_modes": ["ansi", "human"],
        "is_parallelizable": False,
    }

    def __init__(
        self,
        start: Board | str,
        *,
        random_plies: int | None = None,
        max_plies: int | None = 1000,
        render_mode: str | None = None,
    ) -> None:
        super().__init__()
        if render_mode not in (None, *self.metadata["render_modes"]):
            raise ValueError(f"render_mode is 'ansi', 'human' or None, not {render_mode!r}")
        self.render_mode = render_mode
        self._start = Board(start) if isinstance(start, str) else start.copy()
        self._random_plies, self._max_plies = random_plies, max_plies
        self._seeds = np.random.default_rng()
        self.possible_agents = self._start.seats
        self.reset()
        actions, shape = self._game.actions, self._game.shape
        self.action_spaces = {agent: spaces.Discrete(actions) for agent in self.possible_agents}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(0, 255, shape, np.uint8),
                action_mask=spaces.Box(0, 1, (actions,), np.int8),
            )
            for agent in self.possible_agents
        }

    @property
    def board(self) -> Board:
        """The game, with its moves so far."""
        return self._game.board()

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        if seed is not None:
            self._seeds = np.random.default_rng(seed)
        self._game = Batch(
            self._start,
            seed=int(self._seeds.integers(1 << 63)),
            random_plies=self._random_plies,
            max_plies=self._max_plies,
            restarts=False,
        )
        self.agents = list(self.possible_agents)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, object]] = {agent: {} for agent in self.agents}
        self._select()

    def observe(self, agent: str) -> Observation:
        view = self._game.observe(agent)
        return {"observation": view.observations[0], "action_mask": view.masks[0].view(np.int8)}

    def step(self, action: int) -> None:
        agent = self.agent_selection
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        step = self._game.step([action])
        self._cumulative_rewards[agent] = 0.0
        self.rewards = dict(zip(self.agents, step.rewards[0].tolist(), strict=True))
        self.terminations = dict.fromkeys(self.agents, bool(step.terminated[0]))
        self.truncations = dict.fromkeys(self.agents, bool(step.truncated[0]))
        self._accumulate_rewards()
        self._select()
        if self.render_mode == "human":
            self.render()

    def render(self) -> str | None:
        if self.render_mode == "human":
            print(self.board)
        return str(self.board) if self.render_mode == "ansi" else None

    def close(self) -> None:
        """It holds nothing."""

    def _select(self) -> None:
        self.agent_selection = self.possible_agents[self._game.observe().seats[0]]
