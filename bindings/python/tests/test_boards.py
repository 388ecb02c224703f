"""Boards and their questions, beside python-chess and the command line."""

import copy
import json
import os
import pickle
import random
import re
import signal
import subprocess
import sys
import threading
import time
from pathlib import Path
from xml.etree import ElementTree

import chess
import pytest

import plywood
from plywood import Board

GAMES = [about.game for about in plywood.games()]
COMMAND = Path(sys.executable).with_name("plywood")


def command(*words: str) -> dict[str, object]:
    done = subprocess.run([COMMAND, *words, "--json"], capture_output=True, check=True)
    return json.loads(done.stdout)


def test_random_games_of_chess_are_those_of_python_chess() -> None:
    rng = random.Random(1)
    for _ in range(5):
        ours, theirs = Board("chess"), chess.Board()
        while not ours.is_over:
            assert sorted(ours.legal_moves) == sorted(move.uci() for move in theirs.legal_moves)
            move = rng.choice(ours.legal_moves)
            ours.play(move)
            theirs.push_uci(move)
            assert ours.position == theirs.fen()
        white = {"1-0": 1, "0-1": 0, "1/2-1/2": 0.5}[theirs.result(claim_draw=True)]
        assert ours.result.scores == [white, 1 - white]


@pytest.mark.parametrize("game", GAMES)
def test_a_game_is_played_stored_drawn_and_taken_back(game: str) -> None:
    board, rng = Board(game), random.Random(2)
    for _ in range(9):
        before = board.position
        board.play(rng.choice(board.legal_moves))
    for other in [pickle.loads(pickle.dumps(board)), copy.deepcopy(board), copy.copy(board)]:
        assert (other.position, other.history) == (board.position, board.history)
    if game != "cube":
        assert Board(game).read(board.record()).position == board.position
    assert ElementTree.fromstring(board._repr_svg_()).tag.endswith("svg")
    assert "\n" in str(board) and "\x1b" not in str(board)
    assert board.show() == command("show", game, "--moves", ",".join(board.history))
    last = board.history[-1]
    assert (board.undo(), board.position) == (last, before)


def test_the_rules_travel_with_a_board() -> None:
    board = Board("go", moves=["D4"], variant="13x13", rules={"komi": 0.5})
    assert pickle.loads(pickle.dumps(board)).record() == board.record()
    assert "SZ[13]" in board.record() and "KM[0.5]" in board.record()


def test_answers_are_those_of_the_command_line() -> None:
    fen = "r1bqkb1r/pppp1ppp/2n2n2/4p2Q/2B1P3/8/PPPP1PPP/RNB1K1NR w KQkq - 4 4"
    ours = plywood.analyze("chess", position=fen, depth=5, lines=2, threads=1)
    theirs = command("analyze", "chess", "--fen", fen, "--depth=5", "--lines=2", "--threads=1")
    assert {**ours, "seconds": 0} == {**theirs, "seconds": 0}
    assert (ours.best, ours.lines[0].score.mate) == ("h5f7", 1)
    assert plywood.perft("chess", depth=3, divide=True).divide["e2e4"] == 600
    assert {**plywood.solve("wolf"), "seconds": 0} == {**command("solve", "wolf"), "seconds": 0}
    solved = plywood.solve("cube", "R U F' D2")
    assert Board("cube", "R U F' D2").after(solved.solution).result.reason == "solved"
    assert Board("chess", moves="f3 e5 g4 Qh4").review(depth=4).moves[2].grade == "blunder"


def test_each_roll_has_its_probability_and_a_position_of_its_own() -> None:
    board = Board("backgammon", moves=["31", "8/5 6/5"])
    rolls = board.show().moves
    assert {roll.move: roll.probability for roll in rolls} == dict(board.probabilities)
    assert sorted(round(36 * roll.probability, 9) for roll in rolls) == [1] * 6 + [2] * 15
    assert [Board("backgammon", roll.after).position for roll in rolls] == [
        board.after(roll.move).position for roll in rolls
    ]
    assert len({roll.after for roll in rolls}) == 21


@pytest.mark.parametrize(
    ("call", "kind", "cause"),
    [
        (lambda: Board("chss"), "UnknownGame", "no game 'chss'"),
        (lambda: Board("chess", "8/8/8/8/8/8/8/8 w"), "BadPosition", "king"),
        (lambda: Board("chess", moves="e4 e5 Ke3"), "IllegalMove", "ply 3"),
        (lambda: Board("go", rules={"komy": 1}), "UnknownRule", "komy"),
        (lambda: plywood.analyze("chess", dept=3), "BadInput", "dept"),
        (lambda: plywood.analyze("chess", depth=-1), "BadInput", "depth"),
        (lambda: plywood.analyze("chess", time="2s"), "BadInput", "time"),
        (lambda: plywood.perft("chess", depth=10**6), "Limit", "depth"),
    ],
)
def test_an_error_names_its_cause(call: object, kind: str, cause: str) -> None:
    with pytest.raises(ValueError, match=cause) as raised:
        call()
    assert pickle.loads(pickle.dumps(raised.value)).kind == kind


@pytest.mark.parametrize(
    "work",
    [
        lambda: plywood.analyze("chess", depth=99, threads=1),
        lambda: plywood.perft("chess", depth=12, threads=1),
        lambda: plywood.tournament("chess", ["engine"], depth=60, threads=1),
    ],
)
def test_other_threads_run_during_endless_work_and_ctrl_c_ends_it(work: object) -> None:
    def interrupt() -> None:
        time.sleep(0.5)
        os.kill(os.getpid(), signal.SIGINT)

    signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Thread(target=interrupt).start()
    with pytest.raises(KeyboardInterrupt):
        work()


def test_the_command_gives_its_best_move_on_ctrl_c_and_its_exit_code() -> None:
    words = [COMMAND, "analyze", "chess", "--depth", "99", "--threads", "1"]
    with subprocess.Popen(words, stdout=subprocess.PIPE, text=True) as search:
        # By processor time, in ticks, since a busy machine may start it late.
        while int(Path(f"/proc/{search.pid}/stat").read_text().split()[13]) < 300:
            assert search.poll() is None
            time.sleep(0.1)
        search.send_signal(signal.SIGINT)
        assert "Best move" in search.stdout.read()
    assert subprocess.call([COMMAND, "show", "chess", "--moves", "e5"]) == 2


def test_the_examples_of_the_manual_run(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    page = (Path(__file__).parents[3] / "docs/python.md").read_text()
    examples = re.findall(r"```python\n(.*?)```", page, re.DOTALL)
    assert examples
    monkeypatch.chdir(tmp_path)
    subprocess.run([sys.executable, "-c", "".join(examples)], check=True)
