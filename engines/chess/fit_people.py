"""Fits the review's curve to games between people: `spread` in src/coach, and RATING_SPAN in view.

python3 fit_people.py PLYWOOD GAMES.pgn...

It takes the games between players of like rating that were decided on the board, and finds the
likeliest logistic curve from the engine's scores to their results.
"""

import json
import math
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

import chess.pgn

CLUB_RATING = 1500
SHARES = {"1-0": 1.0, "1/2-1/2": 0.5, "0-1": 0.0}


def samples(path: Path) -> Iterator[tuple[str, float, float]]:
    """A position, the players' rating, and what the side to move scored."""
    with path.open(errors="replace") as file:
        while game := chess.pgn.read_game(file):
            tags = game.headers
            elos = [
                int(it)
                for it in (tags.get("WhiteElo"), tags.get("BlackElo"))
                if it and it.isdigit()
            ]
            is_fair = len(elos) == 2 and abs(elos[0] - elos[1]) <= 200
            if (
                not is_fair
                or tags["Result"] not in SHARES
                or tags.get("Termination", "Normal") != "Normal"
            ):
                continue
            board, share = game.board(), SHARES[tags["Result"]]
            for move in game.mainline_moves():
                board.push(move)
                if board.ply() >= 16 and board.ply() % 7 == 0 and not board.is_game_over():
                    yield board.fen(), sum(elos) / 2, share if board.turn else 1 - share


def misfit(points: list[tuple[int, float, float]], spread: float, span: float) -> float:
    total = 0.0
    for score, rating, share in points:
        odds = score / (spread * math.exp((CLUB_RATING - rating) / span))
        total += math.log1p(math.exp(odds)) - share * odds
    return total / len(points)


def main() -> None:
    found = [sample for path in sys.argv[2:] for sample in samples(Path(path))]
    command = [
        sys.argv[1],
        "analyze",
        "chess",
        "--file",
        "-",
        "--nodes",
        "5000",
        "--hash",
        "1",
        "--json",
    ]
    fens = "\n".join(fen for fen, _, _ in found)
    lines = subprocess.run(command, input=fens, capture_output=True, text=True, check=True).stdout
    scores = [json.loads(line)["lines"][0]["score"].get("cp") for line in lines.splitlines()]
    both = zip(scores, found, strict=True)
    points = [
        (cp, elo, share) for cp, (_, elo, share) in both if cp is not None and abs(cp) <= 1200
    ]
    spread, span = 300, 1500
    for _ in range(5):
        spread = min(range(100, 700, 10), key=lambda it: misfit(points, it, span))
        span = min(range(400, 4000, 100), key=lambda it: misfit(points, spread, it))
    print(f"{len(points)} positions: spread {spread}, RATING_SPAN {span}")


if __name__ == "__main__":
    main()
