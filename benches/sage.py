"""Measures the backgammon engine with Open Sage (`pip install bgsage`) as the judge.

    python3 benches/sage.py target/release/plywood plays
    python3 benches/sage.py target/release/plywood cube

The positions come from Sage's own games, by a seed. Depths are Plywood's: Sage calls them one more.
"""

import argparse
import functools
import importlib
import json
import random
import shelve
import statistics
import subprocess
import tempfile
import time
from collections.abc import Iterator, MutableMapping
from typing import Any, NamedTuple

sage = importlib.import_module("bgsage")
core = importlib.import_module("bgbot_cpp")

Board = list[int]
Store = MutableMapping[str, Any]
MATCH = 7


class Turn(NamedTuple):
    board: Board
    dice: tuple[int, int]


@functools.cache
def analyzer(depth: int, cubeful: bool = False) -> Any:  # noqa: ANN401
    return sage.BgBotAnalyzer(eval_level=f"{depth + 1}ply", cubeful=cubeful, parallel_threads=1)


def turns(rng: random.Random) -> Iterator[Turn]:
    """One in five turns that have a choice, since those of a game are alike."""
    while True:
        board = list(sage.STARTING_BOARD)
        while not core.check_game_over(board):
            dice = rng.randint(1, 6), rng.randint(1, 6)
            plays = analyzer(0).checker_play(board, *dice).moves
            if len(plays) > 1 and rng.random() < 0.2:
                yield Turn(board, dice)
            board = core.flip_board(plays[0].board if plays else board)


def xgid(board: Board, rest: str) -> str:
    def letter(count: int) -> str:
        return chr(ord("@" if count > 0 else "`") + abs(count)) if count else "-"

    return f"XGID={letter(-board[0])}{''.join(map(letter, board[1:]))}:{rest}:10"


def after_play(board: Board, play: str) -> Board:
    board = list(board)
    for word in play.replace("bar", "25").replace("off", "0").replace("*", "").split():
        path, _, times = word.rstrip(")").partition("(")
        start, *stops = map(int, path.split("/"))
        for _ in range(int(times or 1)):
            board[start] -= 1
            for stop in filter(lambda stop: stop and board[stop] == -1, stops):
                board[stop], board[0] = 0, board[0] + 1
            board[stops[-1]] += stops[-1] > 0
    return board


def analyze(args: argparse.Namespace, positions: list[str], depth: int) -> list[Any]:
    flags = f"analyze backgammon --file - --json --threads 1 --hash 1 --lines 1 --depth {depth}"
    command = [args.plywood, *flags.split(), *(f"--option={option}" for option in args.option)]
    done = subprocess.run(
        command, input="\n".join(positions), stdout=subprocess.PIPE, text=True, check=True
    )
    return [json.loads(line) for line in done.stdout.splitlines()]


def thousandths(losses: list[float]) -> str:
    error = 1.96 * statistics.stdev(losses) / len(losses) ** 0.5
    return f"{1e3 * statistics.mean(losses):.2f} ± {1e3 * error:.2f} thousandths"


def lost_by_play(turn: Turn, played: Board, depth: int, store: Store) -> float:
    """Against the best play that the judge's own filter lets through."""
    key = f"play {depth} {turn}"
    equities = store.get(key, {})
    if tuple(played) not in equities:
        plays = analyzer(depth).checker_play(turn.board, *turn.dice, force_boards=[played]).moves
        deep = (play for play in plays if play.eval_level == f"{depth + 1}-ply")
        store[key] = equities = {tuple(play.board): play.equity for play in deep} | equities
    return float(max(equities.values()) - equities[tuple(played)])


def plays(args: argparse.Namespace, store: Store) -> None:
    source = turns(random.Random(args.seed))
    sample = [next(source) for _ in range(args.count)]
    started = time.process_time()
    theirs = [analyzer(0).checker_play(turn.board, *turn.dice).moves[0].board for turn in sample]
    their_seconds = time.process_time() - started
    own = [
        lost_by_play(turn, board, args.judge, store)
        for turn, board in zip(sample, theirs, strict=True)
    ]
    print(f"Sage at depth 0: {thousandths(own)}, {1e6 * their_seconds / args.count:.0f} µs a play")
    positions = [xgid(board, f"0:0:1:{one}{other}:0:0:0:0") for board, (one, other) in sample]
    for depth in args.depth or [0, 2]:
        answers = analyze(args, positions, depth)
        losses = [
            lost_by_play(turn, after_play(turn.board, answer["best"]), args.judge, store)
            for turn, answer in zip(sample, answers, strict=True)
        ]
        micros = 1e6 * statistics.mean(answer["seconds"] for answer in answers)
        more = thousandths([ours - sages for ours, sages in zip(losses, own, strict=True)])
        print(f"depth {depth}: {thousandths(losses)}, {micros:.0f} µs a play; beyond Sage {more}")


def cube(args: argparse.Namespace, store: Store) -> None:
    """Only doubles that are close or right count, and the answer to each of them."""
    rng, sample = random.Random(args.seed), list[tuple[str, Any]]()
    source = turns(rng)
    while len(sample) < args.count:
        board, away = next(source).board, (rng.randint(2, MATCH), rng.randint(1, MATCH))
        doublings = int(min(away) > 2 and rng.random() < 0.3)
        state = (board, 1 << doublings, "player" if doublings else "centered")
        score = {"away1": away[0], "away2": away[1]}
        glance = analyzer(0, True).cube_action(*state, **score)
        if min(glance.equity_dt, 1.0) > glance.equity_nd - 0.2:
            points = f"{MATCH - away[0]}:{MATCH - away[1]}"
            position = xgid(board, f"{doublings}:{doublings}:1:00:{points}:0:{MATCH}")
            if (key := f"cube {args.judge} {position}") not in store:
                judged = analyzer(args.judge, True).cube_action(*state, **score)
                store[key] = (judged.equity_nd, judged.equity_dt)
            sample.append((position, store[key]))
    for depth in args.depth or [2]:
        doubles, takes = [], []
        answers = analyze(args, [position for position, _ in sample], depth)
        for (_, (no_double, take)), answer in zip(sample, answers, strict=True):
            doubled, action = min(take, 1.0), answer["cube"]["action"]
            chosen = doubled if action.startswith("double") else no_double
            doubles.append(max(doubled, no_double) - chosen)
            takes.append((take if action.endswith("take") else 1.0) - doubled)
        print(f"depth {depth}: doubles {thousandths(doubles)}; takes {thousandths(takes)}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("plywood", help="the program to measure")
    parser.add_argument("measure", choices=["plays", "cube"])
    parser.add_argument("--count", type=int, default=2000)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--depth", type=int, action="append", help="ours; may be repeated")
    parser.add_argument("--judge", type=int, default=2, help="the judge's depth")
    parser.add_argument("--option", action="append", default=[], help="such as EvalFile=PATH")
    parser.add_argument("--store", help="a file that keeps the judge's verdicts for the next run")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, shelve.open(args.store or f"{folder}/s") as store:
        (plays if args.measure == "plays" else cube)(args, store)


if __name__ == "__main__":
    main()
