"""A UGI agent for any game. It needs no rules, since Plywood tells it the legal moves.

plywood tournament mills --bot "ugi:cmd=python3 examples/agent.py" --bot random
"""

import random
import sys


def choose(position: str, moves: list[str]) -> str:
    """Takes what it can: mills marks a capture with x, and backgammon a hit with *."""
    random.Random(position).shuffle(moves)
    return max(moves, key=lambda move: move.count("x") + move.count("*") + move.count("off"))


def main() -> None:
    position = "startpos"
    for line in sys.stdin:
        command, _, rest = line.strip().partition(" ")
        if command == "ugi":
            print("id name Greedy\nid author the Plywood authors")
            print("option name UGI_LegalMoves type check default true\nugiok")
        elif command == "isready":
            print("readyok")
        elif command == "position":
            position = rest
        elif command == "go":
            print("bestmove", choose(position, rest.partition("searchmoves")[2].split()))
        elif command == "quit":
            break
        sys.stdout.flush()


if __name__ == "__main__":
    main()
