"""Checks `analyze --syzygy` on random endings against python-chess: syzygy.py PLYWOOD TABLES"""

import json
import random
import subprocess
import sys

import chess
import chess.syzygy


def random_ending(rng: random.Random) -> chess.Board:
    while True:
        board = chess.Board.empty()
        letters = ["K", "k", *rng.choices("QRBNPPqrbnpp", k=2)]
        for square, letter in zip(rng.sample(chess.SQUARES, 4), letters, strict=True):
            board.set_piece_at(square, chess.Piece.from_symbol(letter))
        board.turn = rng.random() < 0.5
        if board.is_valid() and not board.is_game_over():
            return board


def result(tables: chess.syzygy.Tablebase, board: chess.Board) -> int:
    return int(tables.probe_wdl(board) / 2)


def main(plywood: str, folder: str) -> None:
    rng = random.Random(1)
    boards = [random_ending(rng) for _ in range(400)]
    command = [plywood, "analyze", "chess", "--file", "-", "--depth", "2", "--json"]
    text = "\n".join(board.fen() for board in boards)
    answers = subprocess.check_output([*command, "--syzygy", folder], input=text, text=True)
    with chess.syzygy.open_tablebase(folder) as tables:
        for board, answer in zip(boards, answers.splitlines(), strict=True):
            line, expected = json.loads(answer)["lines"][0], result(tables, board)
            (score,) = line["score"].values()
            assert (score > 0) - (score < 0) == expected, answer
            board.push_uci(line["move"])
            assert -result(tables, board) == expected, answer


if __name__ == "__main__":
    main(*sys.argv[1:])
