"""Tournaments between Plywood's bots, outside programs and Python's functions."""

import os
import warnings
from collections.abc import Callable, Mapping, Sequence

from . import _native
from ._answers import Answer, decode, encode
from ._board import Board, Rules
from ._errors import InputError

Bot = str | Callable[[Board], str]
"""A description such as "engine:level=3", or a function that returns its move."""


def tournament(
    game: str,
    bots: Sequence[Bot] | Mapping[str, Bot],
    *,
    games: int = 100,
    variant: str | None = None,
    rules: Rules | None = None,
    depth: int | None = None,
    nodes: int | None = None,
    time: float | None = None,
    tc: str | None = None,
    sprt: tuple[float, float] | None = None,
    openings: str | os.PathLike[str] | None = None,
    max_plies: int | None = None,
    seed: int = 0,
    threads: int | None = None,
    out: str | os.PathLike[str] | None = None,
) -> Answer:
    """Plays a round robin of so many `games` a pairing, and returns the summary.

    A mapping gives the bots their names. If a function plays, the games run one at a time unless
    `threads` says otherwise, and an exception in it ends the tournament.
    """
    if isinstance(bots, str):
        raise TypeError("bots is a list or a mapping, not one text")
    named = bots.items() if isinstance(bots, Mapping) else [(None, bot) for bot in bots]
    entrants = [_entrant(name, bot) for name, bot in named]
    if any(callable(bot) for _, bot in named):
        threads = 1 if threads is None else threads
        if out is not None and os.path.exists(os.path.join(out, "tournament.json")):
            cause = f"{os.fspath(out)} has a tournament, and a function may have changed since"
            raise InputError(f"{cause}; give a new folder", "BadInput")
    limits = {"depth": depth, "nodes": nodes, "time": time, "tc": tc, "max_plies": max_plies}
    test = sprt and ",".join(map(str, sprt))
    run = {"games": games, "seed": seed, "threads": threads, "openings": openings, "out": out}
    board = Board(game, variant=variant, rules=rules)
    summary, told = _native.tournament(board, entrants, encode({**limits, **run, "sprt": test}))
    for text in told:
        warnings.warn(text, stacklevel=2)
    return Answer(decode(summary))


def _entrant(name: str | None, bot: Bot) -> str | tuple[str, Callable[[_native.Board], str]]:
    if isinstance(bot, str):
        field = (
            "" if name is None else f"{',' if ':' in bot else ':'}name={name.replace(',', ',,')}"
        )
        return bot + field
    if not callable(bot):
        raise TypeError(f"a bot is a description or a function, not {bot!r}")
    title = name or str(getattr(bot, "__name__", type(bot).__name__))

    def choose(board: _native.Board) -> str:
        move: object = bot(Board._of(board))
        if not isinstance(move, str):
            raise TypeError(f"the bot {title} returned {move!r}, and not a move as text")
        return move

    return title, choose
