from collections.abc import Callable, Iterator, Sequence
from typing import final

from typing_extensions import Self, disjoint_base

__all__ = ["VERSION", "Batch", "Board", "Moves", "games", "main", "tournament"]

VERSION: str

@final
class Moves:
    """The legal moves of a position, as text. Each is written only when it is read."""

    def __len__(self) -> int: ...
    def __getitem__(self, index: int, /) -> str: ...
    def __iter__(self) -> Iterator[str]: ...

@disjoint_base
class Board:
    def __new__(cls, source: str | Board) -> Self: ...
    @property
    def game(self) -> str:
        """The game's name."""
    @property
    def seats(self) -> list[str]:
        """The names of the seats."""
    @property
    def position(self) -> str:
        """The position, in the game's notation, with any dice."""
    @property
    def start(self) -> str:
        """The first position."""
    @property
    def history(self) -> list[str]:
        """The moves from there."""
    @property
    def to_move(self) -> str:
        """The name of the seat to move, or "chance"."""
    @property
    def is_over(self) -> bool:
        """Whether the game has ended."""
    @property
    def legal_moves(self) -> Moves:
        """The legal moves, in the game's own order."""
    @property
    def probabilities(self) -> list[tuple[str, float]]:
        """The moves of chance, each with its probability."""
    @property
    def warnings(self) -> list[str]:
        """What was assumed or repaired in setting it up."""
    def play(self, mv: str, /) -> None:
        """Plays one move, in any spelling that people use."""
    def undo(self) -> str:
        """Takes the last move back, and returns it."""
    def svg(self, *, flip: bool = False) -> str:
        """The board as a picture."""
    def _play_all(self, moves: str) -> None: ...
    def _read(self, text: str, index: int) -> None: ...
    def _result(self) -> str: ...
    def _rules(self) -> str: ...
    def _ask(self, question: str, fields: str) -> str: ...

@final
class Batch:
    def __new__(cls, board: Board, settings: str) -> Batch: ...
    def layout(self) -> tuple[int, list[int]]: ...
    def board(self, game: int) -> Board: ...
    def observe(self, seat: str | None) -> list[bytearray]: ...
    def random_actions(self) -> bytearray: ...
    def step(self, actions: bytes) -> list[bytearray]: ...

def games() -> str: ...
def main(arguments: Sequence[str], script: str) -> int: ...
def tournament(
    board: Board, entrants: Sequence[str | tuple[str, Callable[[Board], str]]], settings: str
) -> tuple[str, list[str]]: ...
