"""Answers: the JSON of the command line, with its fields as attributes."""

import json
import os
from typing import Any


class Answer(dict[str, Any]):
    """An object of JSON. A field is both an item and an attribute."""

    def __getattr__(self, name: str) -> Any:  # noqa: ANN401
        if name not in self:
            raise AttributeError(f"the answer has no field {name!r}; it has {', '.join(self)}")
        return self[name]

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *self]


class Result(Answer):
    """How a game has ended: a share of the win for each seat, and why."""

    scores: list[float]
    reason: str


class Line(Answer):
    """A move with its score, and the play that is expected to follow."""

    move: str
    after: str
    score: Answer
    pv: list[str]
    text: str


class Analysis(Answer):
    """The best moves of a position. Scores are seen by the side to move."""

    position: str
    to_move: str
    result: Result | None
    best: str | None
    depth: int
    nodes: int
    seconds: float
    lines: list[Line]
    warnings: list[str]


class LeafCount(Answer):
    """The number of move sequences of a length."""

    position: str
    depth: int
    nodes: int
    seconds: float
    warnings: list[str]


def decode(text: str) -> Any:  # noqa: ANN401
    return json.loads(text, object_hook=Answer)


def encode(fields: dict[str, object]) -> str:
    """Without the fields that are None, which keep their defaults."""
    given = {name: value for name, value in fields.items() if value is not None}
    return json.dumps(given, default=_plain, allow_nan=False)


def _plain(value: Any) -> object:  # noqa: ANN401
    """NumPy's numbers, and paths."""
    return value.item() if hasattr(value, "item") else os.fspath(value)
