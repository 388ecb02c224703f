"""Games as NumPy arrays: integer actions, masks of the legal ones, and observations."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._answers import encode
from ._board import Board

__all__ = ["Batch", "Step", "View", "as_bot"]


class View(NamedTuple):
    """Where the games stand. Each array has a row for each game."""

    observations: NDArray[np.uint8]
    masks: NDArray[np.bool_]
    seats: NDArray[np.uint8]


class Step(NamedTuple):
    """What a step has brought. `rewards` has a column for each seat."""

    rewards: NDArray[np.float32]
    terminated: NDArray[np.bool_]
    truncated: NDArray[np.bool_]


class Batch:
    """Games that begin at one board, and are all stepped in one call, on all cores.

    Chance moves by itself. A game that ends, or that reaches `max_plies`, makes way for a new one
    at once, unless `restarts` is false. Each begins after `random_plies` random moves.
    """

    def __init__(
        self,
        start: Board | str,
        size: int = 1,
        *,
        seed: int = 0,
        random_plies: int | None = None,
        max_plies: int | None = None,
        restarts: bool = True,
        threads: int | None = None,
    ) -> None:
        board = Board(start) if isinstance(start, str) else start
        plies = {"random_plies": random_plies, "max_plies": max_plies}
        settings = {"size": size, "seed": seed, "restarts": restarts, "threads": threads}
        self._games = _native.Batch(board, encode({**settings, **plies}))
        actions, shape = self._games.layout()
        self.size, self.seats = size, board.seats
        self.actions = actions
        """Actions count from 0 to below this."""
        self.shape = tuple(shape)
        """The planes, rows and columns of an observation."""

    def observe(self, seat: str | None = None) -> View:
        """What each game's mover sees, or the seat with this name."""
        observations, masks, seats = self._games.observe(seat)
        return View(
            np.frombuffer(observations, np.uint8).reshape(self.size, *self.shape),
            np.frombuffer(masks, np.bool_).reshape(self.size, self.actions),
            np.frombuffer(seats, np.uint8),
        )

    def step(self, actions: ArrayLike) -> Step:
        """Takes an action in each game. If one is illegal, none is taken."""
        numbers = np.asarray(actions).astype(np.int64, casting="same_kind", copy=False)
        rewards, terminated, truncated = self._games.step(numbers.tobytes())
        return Step(
            np.frombuffer(rewards, np.float32).reshape(self.size, len(self.seats)),
            np.frombuffer(terminated, np.bool_),
            np.frombuffer(truncated, np.bool_),
        )

    def random_actions(self) -> NDArray[np.int64]:
        """For each game, the next action of a random legal move."""
        return np.frombuffer(self._games.random_actions(), np.int64)

    def board(self, game: int = 0) -> Board:
        """One of the games, with its moves so far."""
        return Board._of(self._games.board(game))


def as_bot(policy: Callable[[View], ArrayLike]) -> Callable[[Board], str]:
    """A bot for tournaments, from a function that gives an action for each game of a view."""

    def agent(board: Board) -> str:
        one_move = Batch(board, random_plies=0, max_plies=1, restarts=False)
        while (view := one_move.observe()).masks.any():
            one_move.step(policy(view))
        return one_move.board().history[0]

    return agent
