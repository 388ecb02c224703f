"""Measures the games that the shared alpha-beta plays, on an otherwise idle machine.

cargo build --release
python3 benches/alphabeta/measure.py perft search threads memory mcts random material self-play
"""

import argparse
import json
import os
import statistics
import subprocess
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

ROUNDS = 5

# Each variant, with a depth at which its perft takes some tenths of a second.
VARIANTS = {
    "mills": {"nine": 6, "lasker": 6, "twelve": 6, "six": 7},
    "halatafl": {"classic": 10, "diagonal": 9, "chickens": 11},
    "toroidal": {"standard": 6},
    "halma": {"two": 4, "four": 5},
    "draughts": {"german": 11, "english": 11, "international": 9},
    "tafl": {"copenhagen": 4, "fetlar": 4, "brandubh": 5},
}


def compare(first: Callable[[], float], second: Callable[[], float]) -> str:
    """Takes two rates in turn, and gives the median of their ratios with its range."""
    pairs = [(first(), second()) for _ in range(ROUNDS)]
    ratios = [a / b for a, b in pairs]
    rate = statistics.median(a for a, _ in pairs) / 1e6
    spread = f"{min(ratios):.2f} to {max(ratios):.2f}"
    return f"{statistics.median(ratios):.2f}x ({spread}), {rate:.1f} million a second"


@dataclass
class Bench:
    plywood: Path
    game: str
    variant: str
    games: int

    def command(self, name: str, flags: str) -> list[str]:
        game = [self.game, "--variant", self.variant] if self.variant else [self.game]
        return [str(self.plywood), name, *game, "--json", *flags.split()]

    def run(self, name: str, flags: str) -> Any:  # noqa: ANN401
        return json.loads(subprocess.check_output(self.command(name, flags)))

    def rate(self, name: str, flags: str, threads: int = 1) -> Callable[[], float]:
        def measure() -> float:
            work = self.run(name, f"{flags} --threads {threads}")
            return float(work["nodes"] / work["seconds"])

        return measure

    def chess(self) -> "Bench":
        return Bench(self.plywood, "chess", "", 0)

    def perft(self) -> str:
        """Leaves a second from the start, against chess."""
        ours = self.rate("perft", f"--depth {VARIANTS[self.game][self.variant]}")
        return compare(ours, self.chess().rate("perft", "--depth 6"))

    def search(self) -> str:
        """Nodes a second on the positions of `bench`, which are of the default variant."""
        ours = Bench(self.plywood, self.game, "", 0)
        return compare(ours.rate("bench", ""), self.chess().rate("bench", "--depth 9"))

    def threads(self) -> str:
        """Nodes a second of a search from the start, two threads against one."""
        flags = "--time 400ms --option tables=false"
        return compare(self.rate("analyze", flags, 2), self.rate("analyze", flags, 1))

    def memory(self) -> str:
        command = self.command("analyze", "--time 1s --hash 64 --option tables=false")
        with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
            _, _, usage = os.wait4(process.pid, 0)
        return f"{usage.ru_maxrss / 2**10 - 64:.0f} MiB beyond a hash table of 64"

    def match(self, opponent: str, time: str) -> str:
        """The engine, without any table of solved positions, from both seats of each opening."""
        bots = f"--bot engine:name=ours,option.tables=false --bot {opponent}"
        # No rule of hnefatafl ends a siege that neither side can break.
        limits = f"--time {time}" + " --max-plies 400" * (self.game == "tafl")
        summary = self.run("tournament", f"{bots} {limits} --games {self.games} --threads 1")
        wins, draws, losses = (summary["bots"][0][key] for key in ("wins", "draws", "losses"))
        forfeits = sum(bot["forfeits"] for bot in summary["bots"])
        endings = ", ".join(f"{end['games']} {end['reason']}" for end in summary["endings"])
        return (
            f"{(wins + draws / 2) / self.games:.1%} (+{wins} ={draws} -{losses}), "
            f"{forfeits} forfeits; the first seat scores {summary['seats'][0]['score']:.1%} "
            f"in {summary['mean_plies']:.0f} plies; {endings}"
        )


MEASURES: dict[str, Callable[[Bench], str]] = {
    "perft": Bench.perft,
    "search": Bench.search,
    "threads": Bench.threads,
    "memory": Bench.memory,
    "mcts": lambda bench: bench.match("mcts", "20ms"),
    "random": lambda bench: bench.match("random", "5ms"),
    "material": lambda bench: bench.match(
        "engine:option.tables=false,option.evaluation=material", "5ms"
    ),
    "self-play": lambda bench: bench.match("engine:option.tables=false", "5ms"),
}
OF_DEFAULT_VARIANT = {"search", "threads", "memory"}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("measures", nargs="+", choices=MEASURES)
    parser.add_argument("--only", nargs="+", help="games or variants; all by default")
    parser.add_argument("--games", type=int, default=100, help="of each match")
    parser.add_argument("--plywood", type=Path, default=Path("target/release/plywood"))
    args = parser.parse_args()
    for name in args.measures:
        for game, variants in VARIANTS.items():
            for variant in list(variants)[: 1 if name in OF_DEFAULT_VARIANT else None]:
                if not args.only or {game, variant} & set(args.only):
                    result = MEASURES[name](Bench(args.plywood, game, variant, args.games))
                    print(f"{name}, {game} {variant}: {result}", flush=True)


if __name__ == "__main__":
    main()
