"""Holds the review of chess against Stockfish and python-chess. Run it from the project's root:

python3 -m benches.coach target/release/plywood STOCKFISH FOLDER

The games and Stockfish's counts are kept in the folder, so a second run only reviews them again.
"""

import argparse
import json
import random
import shelve
import subprocess
import time
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import chess
import chess.engine
import chess.pgn

from tests.commands.reasons import false_reasons

MATE = 10_000
BOTS = ["engine:level=2", "engine:level=3", "engine:level=4", "engine:level=5", "engine:depth=1"]


class Judge:
    def __init__(self, program: str, kept: shelve.Shelf[int]) -> None:
        self.engine, self.kept = chess.engine.SimpleEngine.popen_uci(program), kept

    def value(self, board: chess.Board, depth: int) -> int:
        """For the side to move, in centipawns."""
        key = f"{depth} {board.fen()}"
        if board.is_game_over():
            return -MATE if board.is_checkmate() else 0
        if key not in self.kept:
            found = self.engine.analyse(board, chess.engine.Limit(depth=depth))
            self.kept[key] = found["score"].relative.score(mate_score=MATE)
        return self.kept[key]

    def loss(self, board: chess.Board, move: str, depth: int) -> int:
        after = board.copy()
        after.push_uci(move)
        return self.value(board, depth) + self.value(after, depth)


def plywood(given: argparse.Namespace, *words: str | Path) -> str:
    return subprocess.run(
        [given.plywood, *words], capture_output=True, text=True, check=True
    ).stdout


def read_games(path: Path) -> Iterator[chess.pgn.Game]:
    with path.open() as file:
        while game := chess.pgn.read_game(file):
            yield game


def quality(given: argparse.Namespace, judge: Judge) -> None:
    out, pairings = given.folder / f"games-{given.games}", len(BOTS) * (len(BOTS) - 1) // 2
    flags = f"--games {given.games // pairings} --nodes 2000 --opening-plies 0 --max-plies 80 --seed {given.seed}"
    plywood(
        given,
        "tournament",
        "chess",
        *(f"--bot={bot}" for bot in BOTS),
        *flags.split(),
        "--out",
        out,
    )
    lines = plywood(given, "annotate", "chess", out / "games.pgn", "--json").splitlines()
    (out / "reviews.jsonl").write_text("\n".join(lines))
    moves: list[tuple[chess.Board, dict[str, Any]]] = []
    false: list[str] = []
    for game, review in zip(read_games(out / "games.pgn"), map(json.loads, lines), strict=True):
        board = game.board()
        false += false_reasons(review, board)
        for judged in review["moves"]:
            moves.append((board.copy(), judged))
            board.push_uci(judged["move"])
    marked = [(board, judged) for board, judged in moves if judged["grade"]]
    kinds = Counter(judged["kind"] for _, judged in marked if judged["reason"])
    print(f"{len(lines)} games, {len(moves)} moves, {len(marked)} marked")
    print(f"{len(false)} of {kinds.total()} reasons are false: {dict(kinds)}", *false, sep="\n")

    is_open = [it for it in moves if abs(judge.value(it[0], given.glance)) <= 800]
    large = [it for it in is_open if judge.loss(it[0], it[1]["move"], given.glance) >= 300]
    missed = [it for it in large if not it[1]["grade"]]
    print(
        f"{len(large) - len(missed)} of {len(large)} losses of three pawns are marked", flush=True
    )

    sample = random.Random(1).sample(marked, min(given.sample, len(marked)))
    slight = [it for it in sample if judge.loss(it[0], it[1]["move"], 20) < 33]
    print(f"{len(slight)} of {len(sample)} marked moves lose under a third of a pawn at depth 20")


def speed(given: argparse.Namespace, judge: Judge) -> None:
    """On the first 40 moves of games between people. Stockfish has two threads, and keeps its hash."""
    judge.engine.configure({"Threads": 2, "Hash": 64})
    long = [game for game in read_games(given.speed) if game.end().ply() >= 80]
    for game in long[:3]:
        boards = [node.board() for node in game.mainline()][:80]
        path = given.folder / "forty.pgn"
        path.write_text(str(chess.pgn.Game.from_board(boards[-1])))
        started = time.perf_counter()
        plywood(given, "annotate", "chess", path, "--threads", "2")
        ours, started = time.perf_counter() - started, time.perf_counter()
        for board in boards:
            judge.engine.analyse(board, chess.engine.Limit(depth=16), game=game)
        print(f"40 moves: {ours:.1f} s, and Stockfish {time.perf_counter() - started:.1f} s")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("plywood")
    parser.add_argument("stockfish")
    parser.add_argument("folder", type=Path)
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--glance", type=int, default=12, help="the depth that finds large losses")
    parser.add_argument("--sample", type=int, default=300, help="marked moves to search deeply")
    parser.add_argument("--speed", type=Path, help="only time the review, on games of this file")
    given = parser.parse_args()
    given.folder.mkdir(parents=True, exist_ok=True)
    with shelve.open(given.folder / "values") as kept:
        judge = Judge(given.stockfish, kept)
        with judge.engine:
            (speed if given.speed else quality)(given, judge)


if __name__ == "__main__":
    main()
