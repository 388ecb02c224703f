"""Replays each reason of a review with python-chess. Standard input has the JSON of `annotate`."""

import json
import re
import sys
from collections import Counter
from typing import Any

import chess

WORTH = {"pawn": 1, "knight": 3, "bishop": 3, "rook": 5, "queen": 9, "king": 100}
PIECE = r"the (\w+) on (\w\d)"


def played(board: chess.Board, moves: list[str]) -> chess.Board:
    board = board.copy()
    for move in moves:
        board.push_uci(move)
    return board


def lead(board: chess.Board, side: chess.Color) -> Counter[str]:
    """How many more of each kind a side has than the other."""
    counts = Counter[str]()
    for piece in board.piece_map().values():
        counts[chess.piece_name(piece.piece_type)] += 1 if piece.color == side else -1
    return counts


def listed(text: str) -> Counter[str]:
    found = re.findall(r"(a|\d+) (pawn|knight|bishop|rook|queen)", text)
    return Counter({name: 1 if count == "a" else int(count) for count, name in found})


def wins(board: chess.Board, line: list[str], side: chess.Color, spoils: str) -> bool:
    gain = lead(played(board, line), side)
    gain.subtract(lead(board, side))
    worth = sum(WORTH[name] * count for name, count in gain.items())
    if spoils.startswith("material worth"):
        return worth == listed(spoils)["pawn"]
    won, _, given = spoils.partition(" for ")
    return worth > 0 and (+gain, -gain) == (listed(won), listed(given))


def stands(board: chess.Board, side: chess.Color, name: str, square: str) -> bool:
    kind = chess.PIECE_NAMES.index(name)
    return board.piece_at(chess.parse_square(square)) == chess.Piece(kind, side)


def shows(board: chess.Board, move: chess.Move, clause: str) -> bool:
    """Whether a move of the winner is the tactic that a clause names."""
    after, named = played(board, [move.uci()]), re.findall(PIECE, clause)
    squares = [chess.parse_square(square) for _, square in named]
    if clause.endswith(" hangs"):
        is_free = all(reply.to_square != move.to_square for reply in after.legal_moves)
        taker = chess.piece_name(board.piece_type_at(move.from_square) or chess.KING)
        is_taken = stands(board, not board.turn, *named[0]) and move.to_square == squares[0]
        return is_taken and (is_free or WORTH[taker] < WORTH[named[0][0]])
    san, verb, *_ = clause.split()
    if san != board.san(move) or not all(stands(after, after.turn, *it) for it in named):
        return False
    if verb == "opens":
        source = chess.parse_square(clause.split(" from ")[1][:2])
        return squares[0] in after.attacks(source) and squares[0] not in board.attacks(source)
    seen = after.attacks(move.to_square)
    if verb == "forks":
        return all(square in seen for square in squares)
    after.remove_piece_at(squares[0])
    is_behind = squares[1] in after.attacks(move.to_square) and squares[1] not in seen
    is_pin = WORTH[named[1][0]] > WORTH[named[0][0]]
    return squares[0] in seen and is_behind and verb == ("pins" if is_pin else "skewers")


def holds(board: chess.Board, judged: dict[str, Any]) -> bool:
    reason, punished = judged["reason"], [judged["move"], *judged["refutation"]]
    if found := re.fullmatch(r"It (allows|misses) mate in (\d+)\.", reason):
        line, spared = (punished, 0) if found[1] == "allows" else (judged["line"], 1)
        return played(board, line).is_checkmate() and len(line) == 2 * int(found[2]) - spared
    if reason.startswith("It ends the game in a draw"):
        outcome = played(board, punished[:1]).outcome(claim_draw=True)
        return outcome is not None and outcome.winner is None
    if found := re.fullmatch(r"It (loses|misses winning) ([^:]+)(?:: (.+))?\.", reason):
        line, first = (punished, 1) if found[1] == "loses" else (judged["line"], 0)
        blows = [(played(board, line[:ply]), line[ply]) for ply in range(first, len(line), 2)]
        return wins(board, line, board.turn != bool(first), found[2]) and (
            not found[3] or any(shows(at, chess.Move.from_uci(it), found[3]) for at, it in blows)
        )
    return False


def false_reasons(review: dict[str, Any], start: chess.Board) -> list[str]:
    board, false = start.copy(), []
    for judged in review["moves"]:
        if judged["reason"] and not holds(board, judged):
            false.append(f"{board.fen()} {judged['text']}: {judged['reason']}")
        board.push_uci(judged["move"])
    return false


if __name__ == "__main__":
    reviews = [json.loads(line) for line in sys.stdin]
    sys.exit("\n".join(it for each in reviews for it in false_reasons(each, chess.Board())) or None)
