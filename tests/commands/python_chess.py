"""python-chess as the UCI client, and as a second opinion on notation. PLYWOOD names the binary."""

import json
import os
import random
import subprocess
import tempfile
import unittest
from collections import Counter
from pathlib import Path

import chess
import chess.engine
import chess.pgn
import chess.polyglot
from chess.engine import Limit

PLYWOOD = os.environ["PLYWOOD"]


class Client(unittest.TestCase):
    def setUp(self) -> None:
        self.engine = chess.engine.SimpleEngine.popen_uci([PLYWOOD, "uci"], timeout=60)
        self.addCleanup(self.engine.quit)

    def test_plays_whole_games_while_pondering(self) -> None:
        self.engine.configure({"Hash": 4, "Threads": 2, "Move Overhead": 0})
        for board in (chess.Board(), chess.Board.from_chess960_pos(77)):
            while not board.is_game_over(claim_draw=True):
                clock = Limit(white_clock=0.1, black_clock=0.1, white_inc=0, black_inc=0)
                move = self.engine.play(board, clock, ponder=True).move
                assert move is not None and move in board.legal_moves
                board.push(move)
            self.assertGreater(board.ply(), 10)

    def test_scores_are_the_movers(self) -> None:
        board = chess.Board("r5k1/5Npp/8/8/2Q5/8/8/7K w - - 0 1")
        self.assertEqual(self.engine.analyse(board, Limit(mate=3))["score"].white().mate(), 3)
        board.push_san("Nh6+")
        self.assertEqual(self.engine.analyse(board, Limit(depth=10))["score"].black().mate(), -2)

    def test_analyses_several_lines_among_chosen_moves(self) -> None:
        chosen = [chess.Move.from_uci(text) for text in ("a2a3", "g2g4", "e2e4")]
        lines = self.engine.analyse(chess.Board(), Limit(depth=7), multipv=3, root_moves=chosen)
        self.assertCountEqual([line["pv"][0] for line in lines], chosen)

    def test_stops_an_endless_analysis(self) -> None:
        with self.engine.analysis(chess.Board()) as analysis:
            next(info for info in analysis if info.get("depth", 0) >= 8)
        self.assertIn(analysis.wait().move, chess.Board().legal_moves)


class Books(unittest.TestCase):
    def test_a_book_of_random_games_has_their_moves(self) -> None:
        rng = random.Random(2)
        games, played = [], Counter[tuple[str, chess.Move]]()
        for _ in range(60):
            board = chess.Board()
            while not board.is_game_over() and board.ply() < 200:
                move = rng.choice(list(board.legal_moves))
                if board.has_legal_en_passant() == board.has_pseudo_legal_en_passant():
                    played[board.epd(), move] += 1
                board.push(move)
            game = chess.pgn.Game.from_board(board)
            game.headers["Result"] = "*"
            games.append(str(game))
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "book.bin")
            command = [PLYWOOD, "book", "chess", "-", "--plies", "200", "--out", str(path)]
            subprocess.run(command, input="\n\n".join(games), text=True, check=True)
            with chess.polyglot.open_reader(path) as book:
                for (epd, move), count in played.items():
                    weights = {it.move: it.weight for it in book.find_all(chess.Board(epd))}
                    self.assertEqual(weights[move], count, epd)


class Notation(unittest.TestCase):
    def test_show_agrees_along_random_games(self) -> None:
        rng = random.Random(1)
        boards = []
        for _ in range(15):
            board = chess.Board()
            while not board.is_game_over():
                board.push(rng.choice(list(board.legal_moves)))
                boards.append(board.copy(stack=False))
        command = [PLYWOOD, "show", "chess", "--json", "--file", "-"]
        fens = "\n".join(board.fen() for board in boards)
        output = subprocess.run(command, input=fens, capture_output=True, text=True, check=True)
        for board, line in zip(boards, output.stdout.splitlines(), strict=True):
            shown = json.loads(line)
            theirs = {(move.uci(), board.san(move)) for move in board.legal_moves}
            self.assertEqual({(move["move"], move["san"]) for move in shown["moves"]}, theirs)
            is_over = board.is_game_over() or board.halfmove_clock >= 100
            self.assertEqual(shown["result"] is not None, is_over, board.fen())


if __name__ == "__main__":
    unittest.main()
