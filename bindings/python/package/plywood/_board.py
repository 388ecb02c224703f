"""A game in progress, and the questions that it answers."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from functools import partial
from typing import TYPE_CHECKING

from . import _native
from ._answers import Analysis, Answer, LeafCount, Result, decode, encode

if TYPE_CHECKING:
    from typing_extensions import Self

Rules = Mapping[str, str | float | bool]


class Board(_native.Board):
    """A game under one set of rules, a position of it, and the moves that led there.

    `moves` is a list, or a text as people type it, such as "1. e4 e5 2. Nf3".
    """

    def __new__(
        cls,
        game: str,
        position: str | None = None,
        moves: str | Iterable[str] = (),
        *,
        variant: str | None = None,
        rules: Rules | None = None,
    ) -> Self:
        typed, listed = (moves, []) if isinstance(moves, str) else ("", list(moves))
        subject = {"game": game, "position": position, "moves": listed, "variant": variant}
        board = super().__new__(cls, encode({**subject, "rules": dict(rules or {})}))
        board._play_all(typed)
        return board

    @classmethod
    def _of(cls, board: _native.Board) -> Board:
        return _native.Board.__new__(cls, board)

    @property
    def result(self) -> Result | None:
        """How the game has ended, if it has."""
        result = decode(self._result())
        return None if result is None else Result(result)

    def copy(self) -> Board:
        """A board of its own, with the same past."""
        return self._of(self)

    def after(self, moves: str) -> Board:
        """The board after one move, or after a list of them as people type it."""
        board = self.copy()
        board._play_all(moves)
        return board

    def read(self, record: str, index: int = 0) -> Board:
        """The board at the end of a record of this game, such as PGN. `index` picks one of many."""
        board = self.copy()
        board._read(record, index)
        return board

    def record(self) -> str:
        """The game in its usual record, or else in JSON."""
        return str(self._answer("record", {}).text)

    def show(self) -> Answer:
        """The position, the result, and the legal moves with where they lead."""
        return self._answer("show", {})

    def analyze(
        self,
        *,
        depth: int | None = None,
        nodes: int | None = None,
        time: float | None = None,
        lines: int | None = None,
        **more: object,
    ) -> Analysis:
        """The best moves. With no limit it searches for two seconds, on all cores."""
        limits = {"depth": depth, "nodes": nodes, "time": time, "lines": lines}
        return Analysis(self._answer("analyze", {**limits, **more}))

    def bot_move(self, level: int | None = None, **more: object) -> str:
        """What the engine plays at a level from 1 to 10."""
        return str(self._answer("move", {"level": level, **more}).move)

    def review(self, **more: object) -> Answer:
        """Each move of the game so far, judged."""
        return self._answer("review", more)

    def perft(self, depth: int, **more: object) -> LeafCount:
        """The number of move sequences of this length."""
        return LeafCount(self._answer("perft", {"depth": depth, **more}))

    def solve(self, **more: object) -> Answer:
        """The exact value of the position and of each move, or the solution of a puzzle."""
        return self._answer("solve", more)

    def _answer(self, question: str, fields: dict[str, object]) -> Answer:
        return Answer(decode(self._ask(question, encode(fields))))

    __copy__ = copy

    def __reduce__(self) -> tuple[object, ...]:
        rules = decode(self._rules())
        under_rules = partial(type(self), variant=rules.variant, rules=dict(rules.rules))
        return under_rules, (self.game, self.start, self.history)

    def __repr__(self) -> str:
        return f"<Board of {self.game}: {self.position}>"

    def _repr_svg_(self) -> str:
        return self.svg()
