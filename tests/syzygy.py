"""Checks the value of every move of random endings against python-chess.

syzygy.py PLYWOOD TABLES [POSITIONS_A_TABLE]
"""

import json
import random
import subprocess
import sys
from pathlib import Path

import chess
import chess.syzygy

TABLE_WIN = 20_000


def random_ending(name: str, rng: random.Random) -> chess.Board:
    white, black = name.split("v")
    letters = white + black.lower()
    while True:
        board = chess.Board.empty()
        for square, letter in zip(rng.sample(chess.SQUARES, len(letters)), letters, strict=True):
            board.set_piece_at(square, chess.Piece.from_symbol(letter))
        board.turn = rng.random() < 0.5
        board.halfmove_clock = rng.choice([0, 0, rng.randrange(100)])
        if board.is_valid() and any(board.legal_moves):
            return board.mirror() if rng.random() < 0.5 else board


def with_en_passant(rng: random.Random) -> chess.Board:
    while True:
        board = random_ending("KPvKP", rng)
        for move in list(board.legal_moves):
            board.push(move)
            if board.has_legal_en_passant():
                return board
            board.pop()


def scores(tables: chess.syzygy.Tablebase, board: chess.Board) -> set[int]:
    """The scores that the last move may have. The tables round some distances down by a ply."""
    sign = -int(tables.probe_wdl(board) / 2)
    if board.is_checkmate() or board.halfmove_clock == 0:
        return {sign * (TABLE_WIN - 1)}
    plies = abs(tables.probe_dtz(board))
    in_time = {board.halfmove_clock + plies + more <= 100 for more in (0, 1)}
    return {sign * (TABLE_WIN - 1 - plies) if wins else 0 for wins in in_time}


def main(plywood: str, folder: str, count: str = "40") -> None:
    rng = random.Random(1)
    names = sorted(path.stem for path in Path(folder).glob("*.rtbw"))
    boards = [random_ending(name, rng) for name in names for _ in range(int(count))]
    boards += [with_en_passant(rng) for _ in range(int(count))]
    boards = [board for board in boards if not board.is_insufficient_material()]
    command = [plywood, "analyze", "chess", "--file", "-", "--depth", "1", "--lines", "200"]
    command += ["--hash", "1", "--json", "--syzygy", folder]
    text = "\n".join(board.fen() for board in boards)
    answers = subprocess.check_output(command, input=text, text=True)
    moves = 0
    with chess.syzygy.open_tablebase(folder) as tables:
        for board, answer in zip(boards, answers.splitlines(), strict=True):
            lines = json.loads(answer)["lines"]
            assert len(lines) == board.legal_moves.count(), answer
            for line in lines:
                board.push_uci(line["move"])
                expected, score = scores(tables, board), line["score"]
                is_right_mate = any(score.get("mate", 0) * value > 0 for value in expected)
                assert is_right_mate or score.get("cp") in expected, (board.fen(), line, expected)
                board.pop()
            moves += len(lines)
    print(f"{moves} moves of {len(boards)} positions agree")


if __name__ == "__main__":
    main(*sys.argv[1:])
