"""Teaches a small network nine men's morris by self-play, and rates it against Plywood's levels.

python examples/train_agent.py [ROUNDS]
"""

import sys

import numpy as np
from numpy.typing import NDArray

import plywood
from plywood.learning import Batch, View, as_bot

GAME = "mills"
GAMES_AT_ONCE, STEPS_IN_A_ROUND, HIDDEN = 128, 48, 64
DISCOUNT, RATE, CURIOSITY = 0.95, 0.003, 0.01

Floats = NDArray[np.float32]
rng = np.random.default_rng(1)


def inputs(view: View) -> Floats:
    """Own men, the other's, and the actions so far in this move, on the 24 points."""
    planes = view.observations.reshape(len(view.seats), -1, 49).astype(np.float32)
    games = np.arange(len(planes))
    own, other = planes[games, view.seats], planes[games, 1 - view.seats]
    return np.hstack([own, other, np.minimum(planes[:, -1], 1), planes[:, 2:4, 0] / 9])


class Agent:
    """A policy with one hidden layer, which learns by REINFORCE and RMSProp."""

    def __init__(self, width: int, actions: int) -> None:
        shapes = [(width, HIDDEN), (HIDDEN, actions)]
        self.layers = [rng.normal(0, 0.1, shape).astype(np.float32) for shape in shapes]
        self.squares = [np.zeros_like(layer) for layer in self.layers]

    def think(self, view: View) -> tuple[Floats, Floats]:
        """The hidden units, and the probability of each action."""
        hidden = np.maximum(inputs(view) @ self.layers[0], 0)
        logits = np.where(view.masks, hidden @ self.layers[1], -np.inf)
        odds = np.exp(logits - logits.max(axis=1, keepdims=True))
        return hidden, odds / odds.sum(axis=1, keepdims=True)

    def sample(self, view: View) -> NDArray[np.intp]:
        odds = self.think(view)[1]
        return np.asarray(np.argmax(odds / rng.exponential(size=odds.shape), axis=1))

    def best(self, view: View) -> NDArray[np.intp]:
        return np.asarray(np.argmax(self.think(view)[1], axis=1))

    def learn(self, view: View, actions: NDArray[np.intp], returns: Floats) -> None:
        hidden, odds = self.think(view)
        by_logits = -odds
        by_logits[np.arange(len(actions)), actions] += 1
        by_logits *= returns[:, None]
        # A reward for entropy keeps it trying other moves.
        surprise = -np.log(odds + 1e-9)
        by_logits += CURIOSITY * odds * (surprise - (odds * surprise).sum(axis=1, keepdims=True))
        by_hidden = by_logits @ self.layers[1].T * (hidden > 0)
        slopes = [inputs(view).T @ by_hidden, hidden.T @ by_logits]
        for layer, squares, slope in zip(self.layers, self.squares, slopes, strict=True):
            squares += 0.1 * (slope**2 - squares)
            layer += RATE * slope / (np.sqrt(squares) + 1e-6)


def train(rounds: int) -> Agent:
    batch = Batch(GAME, GAMES_AT_ONCE, max_plies=200)
    agent = Agent(inputs(batch.observe()).shape[1], batch.actions)
    for _ in range(rounds):
        played = []
        for _ in range(STEPS_IN_A_ROUND):
            view = batch.observe()
            actions = agent.sample(view)
            step = batch.step(actions)
            # A man taken counts at once, since the end of a game is far away.
            gains = (men(batch.observe()) - men(view)) * ~(step.terminated | step.truncated)
            played.append((view, actions, step, step.rewards[:, 0] + gains / 4))
        for_white, returns = np.zeros(GAMES_AT_ONCE), []
        for view, _, step, reward in reversed(played):
            for_white = reward + DISCOUNT * for_white * ~(step.terminated | step.truncated)
            returns.append(np.where(view.seats == 0, for_white, -for_white))
        views, all_actions, _, _ = zip(*played, strict=True)
        joined = View(*map(np.concatenate, zip(*views, strict=True)))
        agent.learn(
            joined, np.concatenate(all_actions), np.concatenate(returns[::-1]).astype(np.float32)
        )
    return agent


def men(view: View) -> Floats:
    """White's lead in men, on the board and in hand."""
    planes = view.observations.astype(np.float32)
    totals = planes[:, :2].sum(axis=(2, 3)) + planes[:, 2:4, 0, 0]
    return np.asarray(totals[:, 0] - totals[:, 1])


def main() -> None:
    agent = as_bot(train(int(sys.argv[1]) if len(sys.argv) > 1 else 400).best)
    for rival in ["random", "engine:level=1", "engine:level=2", "engine:level=3"]:
        ours = plywood.tournament(GAME, [agent, rival], games=40).bots[0]
        print(f"against {rival}: +{ours.wins} ={ours.draws} -{ours.losses}")


if __name__ == "__main__":
    main()
