"""Checks a tournament's folder with python-chess, and prints the number of its games."""

import json
import re
import sys
from pathlib import Path
from typing import Any

import chess
import chess.pgn

RESULTS = {(1, 0): "1-0", (0, 1): "0-1", (0.5, 0.5): "1/2-1/2"}


def ending(board: chess.Board) -> str | None:
    """Why the rules end the game here, if they do."""
    endings = {
        "checkmate": board.is_checkmate(),
        "stalemate": board.is_stalemate(),
        "insufficient material": board.is_insufficient_material(),
        "fifty-move rule": board.is_fifty_moves(),
        "threefold repetition": board.is_repetition(),
    }
    return next((reason for reason, holds in endings.items() if holds), None)


def check(game: chess.pgn.Game, stored: dict[str, Any]) -> None:
    """The game of the PGN is the stored one, and it ends where the rules say."""
    assert not game.errors, game.errors
    names = [re.sub(r"\\(.)", r"\1", game.headers[side]) for side in ("White", "Black")]
    assert names == stored["players"]
    assert game.headers["Result"] == RESULTS[tuple(stored["result"]["scores"])]
    board = game.board()
    assert board == chess.Board(stored["start"], chess960=board.chess960)
    for move, text in zip(game.mainline_moves(), stored["moves"], strict=True):
        assert ending(board) is None
        assert board.uci(move) == text
        board.push(move)
    by_rules = stored["termination"] == "normal"
    assert ending(board) == (stored["result"]["reason"] if by_rules else None)
    if by_rules:
        assert board.result(claim_draw=True) == game.headers["Result"]


def main(folder: Path) -> None:
    lines = (folder / "games.jsonl").read_text(encoding="utf-8").splitlines()
    with (folder / "games.pgn").open(encoding="utf-8") as pgn:
        for stored in sorted(map(json.loads, lines), key=lambda game: game["index"]):
            game = chess.pgn.read_game(pgn)
            assert game is not None
            check(game, stored)
        assert chess.pgn.read_game(pgn) is None
    print(len(lines))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
