"""Questions in one call. Each takes what a `Board` takes, and then what its method takes."""

from typing import Any

from . import _native
from ._answers import Analysis, Answer, LeafCount, decode
from ._board import Board


def _split(game: str, position: str | None, fields: dict[str, Any]) -> tuple[Board, dict[str, Any]]:
    subject = {name: fields.pop(name) for name in ("moves", "variant", "rules") if name in fields}
    return Board(game, position, **subject), fields


def games() -> list[Answer]:
    """Every game, with its variants and its rule switches."""
    return list(decode(_native.games()))


def show(game: str, position: str | None = None, **fields: object) -> Answer:
    """The position, the result, and the legal moves with where they lead."""
    board, rest = _split(game, position, fields)
    return board.show(**rest)


def analyze(game: str, position: str | None = None, **fields: object) -> Analysis:
    """The best moves. With no `depth`, `nodes` or `time` it searches for two seconds."""
    board, rest = _split(game, position, fields)
    return board.analyze(**rest)


def perft(game: str, position: str | None = None, *, depth: int, **fields: object) -> LeafCount:
    """The number of move sequences of this length."""
    board, rest = _split(game, position, fields)
    return board.perft(depth, **rest)


def solve(game: str, position: str | None = None, **fields: object) -> Answer:
    """The exact value of the position and of each move, or the solution of a puzzle."""
    board, rest = _split(game, position, fields)
    return board.solve(**rest)


def scramble(game: str, *, seed: int, **fields: object) -> Answer:
    """A uniformly random state of a puzzle, with moves that lead there."""
    board, rest = _split(game, None, fields)
    return board._answer("scramble", {"seed": seed, **rest})
