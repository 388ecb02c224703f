"""Arrays, the PettingZoo environment, and functions as bots."""

import subprocess
import sys
from pathlib import Path

import chess
import numpy as np
import pytest
from pettingzoo.test import api_test, seed_test

import plywood
from plywood import Board
from plywood.learning import Batch, as_bot
from plywood.pettingzoo import Env

GAMES = [about.game for about in plywood.games()]


# It advises on names and on arrays that are all zeros, as some planes are.
@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("game", GAMES)
def test_the_environment_passes_pettingzoos_own_tests(game: str) -> None:
    api_test(Env(game, max_plies=60), num_cycles=150)
    seed_test(lambda: Env(game, max_plies=20), num_cycles=20)


def test_the_masks_and_planes_of_chess_are_as_the_manual_says() -> None:
    batch = Batch(Board("chess", "r3k2r/1P4P1/8/3pP3/8/8/1p4p1/R3K2R w KQkq d6"), 8, max_plies=6)
    for _ in range(30):
        for game, (planes, mask, seat) in enumerate(zip(*batch.observe(), strict=True)):
            board = chess.Board(batch.board(game).position, chess960=True)
            assert seat == (board.turn == chess.BLACK)
            flip = 56 if board.turn else 0
            pieces = {
                (piece.piece_type - 1 + 6 * (piece.color != board.turn), square ^ flip)
                for square, piece in board.piece_map().items()
            }
            assert {*map(tuple, np.argwhere(planes[:12].reshape(12, 64)))} == pieces
            actions = set()
            for move in board.legal_moves:
                start, end = move.from_square ^ flip, move.to_square ^ flip
                if move.promotion in (None, chess.QUEEN):
                    actions.add(64 * start + end)
                else:
                    way = end % 8 - start % 8 + 1
                    actions.add(4096 + 9 * (start % 8) + 3 * way + move.promotion - chess.KNIGHT)
            assert set(np.flatnonzero(mask)) == actions
        batch.step(batch.random_actions())


def test_a_win_is_rewarded_and_a_new_game_begins() -> None:
    start = Board("chess", moves="f3 e5 g4")
    batch = Batch(start, 2, max_plies=1)
    mate, other = 64 * chess.D8 + chess.H4, 64 * chess.A7 + chess.A6
    step = batch.step([mate, other])
    assert step.rewards.tolist() == [[-1, 1], [0, 0]]
    assert (step.terminated.tolist(), step.truncated.tolist()) == ([True, False], [False, True])
    assert batch.board(0).position == batch.board(1).position == start.position


def test_the_games_of_a_seed_do_not_depend_on_the_threads() -> None:
    def play(threads: int, seed: int) -> bytes:
        batch = Batch("backgammon", 100, seed=seed, threads=threads)
        for _ in range(30):
            batch.step(batch.random_actions())
        return batch.observe().observations.tobytes()

    assert play(1, 5) == play(3, 5) != play(1, 6)


def test_after_an_illegal_action_no_game_has_moved() -> None:
    batch = Batch("go", 2)
    for actions, cause in [([0, 82], "game 1"), ([0, -1], "game 1"), ([0], "2 games")]:
        with pytest.raises(plywood.InputError, match=cause):
            batch.step(actions)
    with pytest.raises(TypeError):
        batch.step([0.5, 1.5])
    assert batch.board(0).history == []
    with pytest.raises(plywood.InputError, match="over"):
        Batch(Board("chess", moves="f3 e5 g4 Qh4"))


@pytest.mark.parametrize("game", ["backgammon", "draughts", "sinpin"])
def test_a_policy_plays_whole_moves_in_a_tournament(game: str) -> None:
    first_legal = as_bot(lambda view: view.masks.argmax(axis=1))
    summary = plywood.tournament(game, {"first": first_legal, "any": "random"}, games=2)
    assert summary.games == 2
    assert [(bot.name, bot.forfeits) for bot in summary.bots] == [("first", 0), ("any", 0)]


def test_a_function_sees_the_game_and_answers_for_its_moves(tmp_path: Path) -> None:
    seen = []

    def careless(board: Board) -> str:
        seen.append(board.history)
        return board.legal_moves[0] if len(board.history) < 12 else "a1a1"

    with pytest.warns(UserWarning, match="a1a1"):
        summary = plywood.tournament("chess", [careless, "engine"], games=2, depth=1, out=tmp_path)
    assert (summary.bots[0].name, summary.bots[0].forfeits) == ("careless", 2)
    assert seen[1][:-2] == seen[0]
    assert "careless" in (tmp_path / "games.pgn").read_text()
    with pytest.raises(plywood.InputError, match="new folder"):
        plywood.tournament("chess", [careless, "engine"], games=2, depth=1, out=tmp_path)


def test_an_exception_in_a_function_reaches_the_caller() -> None:
    with pytest.raises(ZeroDivisionError):
        plywood.tournament("mills", [lambda _: 1 / 0, "random"], games=10**6)
    with pytest.raises(TypeError, match="returned None"):
        plywood.tournament("mills", [lambda _: None, "random"])


def test_the_stubs_are_those_of_the_module(tmp_path: Path) -> None:
    subprocess.run(
        [sys.executable, "-m", "mypy.stubtest", "plywood._native"], cwd=tmp_path, check=True
    )
