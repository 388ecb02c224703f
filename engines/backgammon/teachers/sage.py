"""Labels positions with Open Sage (`pip install bgsage`), for `plywood train backgammon --teacher`.

The protocol is described in `src/training/teacher/script.rs`.
"""

import functools
import importlib
import struct
import sys
from typing import Any

BOARD = struct.Struct("26b")
CHANCES = struct.Struct("<5f")


@functools.cache
def evaluator(depth: int) -> Any:  # noqa: ANN401
    """Sage counts plies from 1. Its analyzer would take twice as long for each label."""
    core = importlib.import_module("bgbot_cpp")
    weights = importlib.import_module("bgsage.weights").default_weights()
    nets = (weights.strategy_type, weights.weight_paths_list, weights.hidden_sizes_list)
    return core.create_multipy(*nets, n_plies=depth + 1) if depth else core.create_strategy(*nets)


def main() -> None:
    questions, answers = sys.stdin.buffer, sys.stdout.buffer
    while line := questions.readline():
        depth, count = map(int, line.split())
        evaluate = evaluator(depth).evaluate_board
        boards = BOARD.iter_unpack(questions.read(count * BOARD.size))
        answers.write(
            b"".join([CHANCES.pack(*evaluate(board, board)["probs"]) for board in boards])
        )
        answers.flush()


if __name__ == "__main__":
    main()
