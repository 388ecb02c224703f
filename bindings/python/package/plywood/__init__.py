"""Analyses, plays and solves twelve classic games.

>>> import plywood
>>> plywood.analyze("chess", moves="f3 e5 g4", depth=4).best
'd8h4'
"""

from ._answers import Analysis, Answer, LeafCount, Line, Result
from ._board import Board
from ._errors import Error, InputError
from ._native import VERSION as __version__
from ._native import Moves
from ._questions import analyze, games, perft, scramble, show, solve
from ._tournament import Bot, tournament

__all__ = [
    "Analysis",
    "Answer",
    "Board",
    "Bot",
    "Error",
    "InputError",
    "LeafCount",
    "Line",
    "Moves",
    "Result",
    "__version__",
    "analyze",
    "games",
    "perft",
    "scramble",
    "show",
    "solve",
    "tournament",
]
