"""Measures the Python package beside OpenSpiel and python-chess, on one thread.

python3 -m benches.python [ROUNDS]
"""

import importlib
import random
import statistics
import sys
import time
from collections.abc import Callable
from functools import partial

import chess
import numpy as np

import plywood
from plywood.learning import Batch

pyspiel = importlib.import_module("pyspiel")
observation = importlib.import_module("open_spiel.python.observation")

# Each with its variant, and OpenSpiel's name.
GAMES = [
    ("chess", None, "chess"),
    ("go", "9x9", "go(board_size=9)"),
    ("go", "19x19", "go(board_size=19)"),
    ("backgammon", None, "backgammon"),
]
BATCH = 256
SECONDS = 0.5

# It does some work, and tells how many games or moves that was.
Work = Callable[[], int]


def our_game(start: plywood.Board) -> int:
    board = start.copy()
    while not board.is_over:
        if board.to_move == "chance":
            rolls, weights = zip(*board.probabilities, strict=True)
            board.play(random.choices(rolls, weights)[0])
        else:
            board.play(random.choice(board.legal_moves))
    return 1


def open_spiel_game(name: str) -> Work:
    game = pyspiel.load_game(name)

    def play() -> int:
        state = game.new_initial_state()
        while not state.is_terminal():
            if state.is_chance_node():
                rolls, weights = zip(*state.chance_outcomes(), strict=True)
                state.apply_action(random.choices(rolls, weights)[0])
            else:
                state.apply_action(random.choice(state.legal_actions()))
        return 1

    return play


def python_chess_game() -> int:
    """It ends after fifty moves, as ours do, but spares itself the search for repetitions."""
    board = chess.Board()
    while board.halfmove_clock < 100 and not board.is_insufficient_material():
        moves = list(board.legal_moves)
        if not moves:
            break
        board.push(random.choice(moves))
    return 1


def our_steps(start: plywood.Board) -> Work:
    """It counts turns, since ours of backgammon take more steps than OpenSpiel's."""
    batch = Batch(start, BATCH, threads=1)
    seats = batch.observe().seats

    def step() -> int:
        nonlocal seats
        batch.step(batch.random_actions())
        before, seats = seats, batch.observe().seats
        return int(np.count_nonzero(before != seats))

    return step


def open_spiel_steps(name: str) -> Work:
    """It writes into an array, which is far quicker than `observation_tensor`."""
    game = pyspiel.load_game(name)
    observer = observation.make_observation(game)
    states = [game.new_initial_state() for _ in range(BATCH)]
    observations = np.zeros((BATCH, observer.tensor.size), np.float32)
    masks = np.zeros((BATCH, game.num_distinct_actions()), np.bool_)

    def step() -> int:
        turns = 0
        masks.fill(False)
        for index, state in enumerate(states):
            while state.is_terminal() or state.is_chance_node():
                if state.is_terminal():
                    state = states[index] = game.new_initial_state()
                else:
                    rolls, weights = zip(*state.chance_outcomes(), strict=True)
                    state.apply_action(random.choices(rolls, weights)[0])
            mover, legal = state.current_player(), state.legal_actions()
            observer.set_from(state, mover)
            observations[index] = observer.tensor
            masks[index, legal] = True
            state.apply_action(random.choice(legal))
            turns += state.current_player() != mover
        return turns

    return step


def rate(work: Work) -> float:
    done, started = 0, time.process_time()
    while (seconds := time.process_time() - started) < SECONDS:
        done += work()
    return done / seconds


def compare(what: str, ours: Work, theirs: Work, rounds: int) -> None:
    rates = [(rate(ours), rate(theirs)) for _ in range(rounds)]
    ratios = sorted(own / other for own, other in rates)
    own, other = (statistics.median(side) for side in zip(*rates, strict=True))
    spread = f"{statistics.median(ratios):.1f}x ({ratios[0]:.1f} to {ratios[-1]:.1f})"
    print(f"{what}: {spread}, {own:,.0f} against {other:,.0f} a second")


def main() -> None:
    rounds = int(sys.argv[1]) if len(sys.argv) > 1 else 5
    random.seed(1)
    chess_game = partial(our_game, plywood.Board("chess"))
    compare("chess, games against python-chess", chess_game, python_chess_game, rounds)
    for game, variant, name in GAMES:
        start = plywood.Board(game, variant=variant)
        compare(f"{name}, games", partial(our_game, start), open_spiel_game(name), rounds)
        compare(f"{name}, turns in a batch", our_steps(start), open_spiel_steps(name), rounds)


if __name__ == "__main__":
    main()
