"""Mills and English draughts against OpenSpiel (`pip install open_spiel`).

python3 tests/games/compare_open_spiel.py target/release/plywood rules mills --games 200
python3 tests/games/compare_open_spiel.py target/release/plywood match mills --games 40
"""

import argparse
import json
import random
import subprocess
import sys
import time
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import groupby
from typing import Any

import pyspiel  # type: ignore[import-not-found]

State = Any


def mills_position(state: State, seat: int) -> str:
    lines = str(state).splitlines()
    rows = ["".join(c for c in line if c in ".WB").lower() for line in lines[:13:2]]
    runs = ([(c, len(list(run))) for c, run in groupby(row)] for row in rows)
    ranks = ("".join(str(n) if c == "." else c * n for c, n in row) for row in runs)
    in_hand = next(line for line in lines if line.startswith("Men to deploy")).split(": ")[1]
    return f"{'/'.join(ranks)} {'wb'[seat]} {in_hand}"


def draughts_position(state: State, seat: int) -> str:
    """OpenSpiel draws the side that starts at the bottom, so its board is read backward."""
    rows = [line[1:] for line in str(state).splitlines()[:8]]
    dark = [c for row, line in enumerate(rows) for c in line[1 - row % 2 :: 2]][::-1]

    def pieces(man: str, king: str) -> str:
        found = ((n, c) for n, c in enumerate(dark, 1) if c in (man, king))
        return ",".join(f"{'K' * (c == king)}{n}" for n, c in found)

    return f"{'BW'[seat]}:W{pieces('+', '*')}:B{pieces('o', '8')}"


@dataclass
class Game:
    their_name: str
    our_flags: list[str]
    position: Callable[[State, int], str]

    def turns(self, state: State) -> Iterator[tuple[str, State]]:
        """Where each whole turn leads. In OpenSpiel a removal or a further jump is an action."""
        seat = state.current_player()
        for child in map(state.child, state.legal_actions()):
            if child.current_player() == seat:
                yield from self.turns(child)
            else:
                yield self.position(child, 1 - seat), child


GAMES = {
    "mills": Game("nine_mens_morris", ["mills"], mills_position),
    "draughts": Game("checkers", ["draughts", "--variant", "english"], draughts_position),
}


@dataclass
class Trial:
    plywood: str
    game: Game
    games: int

    def ask(self, command: str, *flags: str, lines: str = "") -> list[dict[str, Any]]:
        words = [self.plywood, command, *self.game.our_flags, "--json", *flags]
        answer = subprocess.run(words, input=lines, stdout=subprocess.PIPE, text=True, check=True)
        return [json.loads(line) for line in answer.stdout.splitlines()]

    def show(self, positions: list[str]) -> list[dict[str, Any]]:
        return self.ask("show", "--file", "-", lines="\n".join(positions))

    def rules(self) -> bool:
        """Compares the moves and the ends of random games."""
        rng, tally = random.Random(1), Counter[str]()
        for _ in range(self.games):
            state = pyspiel.load_game(self.game.their_name).new_initial_state()
            line, choices = [self.game.position(state, 0)], []
            while not state.is_terminal():
                turns = list(self.game.turns(state))
                # A game that OpenSpiel cuts off for its length may end in the middle of a turn.
                if any(child.is_terminal() and not any(child.returns()) for _, child in turns):
                    break
                choices.append([position for position, _ in turns])
                position, state = rng.choice(turns)
                line.append(position)
            ours = self.show(line)
            theirs = iter(self.show([position for choice in choices for position in choice]))
            for shown, choice in zip(ours, choices, strict=False):
                expected = sorted(next(theirs)["position"] for _ in choice)
                agrees = sorted(move["after"] for move in shown["moves"]) == expected
                tally["positions agree" if agrees else "DIFFER"] += 1
                if not agrees:
                    print("the moves differ at", shown["position"])
            if state.is_terminal():
                result = ours[-1]["result"]
                agrees = result and result["scores"] == [(r + 1) / 2 for r in state.returns()]
                tally["results agree" if agrees else "DIFFER"] += 1
                if not agrees:
                    print("the result differs at", line[-1], state.returns())
        print(dict(tally))
        return tally["DIFFER"] == 0 < tally["results agree"]

    def match(self) -> bool:
        """20 ms a move against OpenSpiel's MCTS with 1,000 playouts an action, on its board."""
        theirs, tally, seconds = pyspiel.load_game(self.game.their_name), Counter[float](), []
        for number in range(self.games):
            playouts = pyspiel.RandomRolloutEvaluator(1, number)
            bot = pyspiel.MCTSBot(theirs, playouts, 2.0, 1000, 100, True, number, False)
            state, seat = theirs.new_initial_state(), number % 2
            while not state.is_terminal():
                if state.current_player() == seat:
                    state = self.our_turn(state, seat)
                else:
                    started = time.process_time()
                    state.apply_action(bot.step(state))
                    seconds.append(time.process_time() - started)
            tally[state.returns()[seat]] += 1
        pace = 1000 * sum(seconds) / len(seconds)
        print(f"+{tally[1]} ={tally[0]} -{tally[-1]}; OpenSpiel took {pace:.0f} ms an action")
        return True

    def our_turn(self, state: State, seat: int) -> State:
        limits = ["--time", "20ms", "--threads", "1", "--hash", "4", "--option", "tables=false"]
        analysis = self.ask("analyze", "--fen", self.game.position(state, seat), *limits)[0]
        turns = list(self.game.turns(state))
        shown = [line["position"] for line in self.show([position for position, _ in turns])]
        wanted = analysis["lines"][0]["after"]
        cut_off = [child for _, child in turns if child.is_terminal()]
        return turns[shown.index(wanted)][1] if wanted in shown else cut_off[0]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("plywood")
    parser.add_argument("job", choices=["rules", "match"])
    parser.add_argument("game", choices=GAMES)
    parser.add_argument("--games", type=int, default=40)
    args = parser.parse_args()
    trial = Trial(args.plywood, GAMES[args.game], args.games)
    sys.exit(0 if (trial.rules if args.job == "rules" else trial.match)() else 1)


if __name__ == "__main__":
    main()
