"""Fits the chances of a win to the engine's scores in a tournament against itself.

    plywood tournament chess --bot engine --bot engine --nodes 30000 --games 800 --out runs/self
    python engines/chess/fit_chances.py runs/self/games.jsonl

It prints the score at which half of the games were won, and the spread, each with bare kings and
with all the pieces. On the engine's scale the first two are 100; where they are not, multiply
EVEN_CHANCE in engines/chess/src/evaluation/chances.rs by a hundredth of them.
"""

import json
import math
import sys
from collections import Counter
from pathlib import Path

import chess

PAWNS = {chess.PAWN: 1, chess.KNIGHT: 3, chess.BISHOP: 3, chess.ROOK: 5, chess.QUEEN: 9}
ALL_MATERIAL = 78

# The material, the score to the nearest 10, and the mover's share of the win.
Samples = Counter[tuple[int, int, float]]


def read(path: Path) -> Samples:
    samples: Samples = Counter()
    for line in path.read_text().splitlines():
        game = json.loads(line)
        board = chess.Board(game["start"])
        for move, score in zip(game["moves"], game.get("evals", []), strict=False):
            if isinstance(score, int) and abs(score) < 1000:
                pieces = board.piece_map().values()
                material = sum(PAWNS.get(piece.piece_type, 0) for piece in pieces)
                share = game["result"]["scores"][0 if board.turn else 1]
                samples[min(material, ALL_MATERIAL) // 6 * 6, round(score, -1), share] += 1
            board.push_uci(move)
    return samples


def surprise(samples: Samples, model: list[float]) -> float:
    """The mean negative logarithm of the chance that the model gave each result."""
    total = 0.0
    for (material, score, share), count in samples.items():
        even, spread = (
            bare + (full - bare) * material / ALL_MATERIAL for bare, full in (model[:2], model[2:])
        )
        win, loss = (
            0.5 + math.tanh((100 * lead / even - 100) / spread / 2) / 2 for lead in (score, -score)
        )
        chance = win if share == 1 else loss if share == 0 else 1 - win - loss
        total -= count * math.log(max(chance, 1e-4))
    return total / samples.total()


def fit(samples: Samples) -> list[float]:
    model = [100.0, 100.0, 60.0, 60.0]
    for factor in [1.3] * 6 + [1.1] * 8 + [1.02] * 12:
        for place in range(len(model)):
            trials = [
                [*model[:place], model[place] * step, *model[place + 1 :]]
                for step in (1, factor, 1 / factor)
            ]
            model = min(trials, key=lambda trial: surprise(samples, trial))
    return model


if __name__ == "__main__":
    fitted = [round(value) for value in fit(read(Path(sys.argv[1])))]
    print(f"even chance {fitted[:2]}, spread {fitted[2:]}")
