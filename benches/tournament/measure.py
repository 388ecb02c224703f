"""Measures `plywood tournament` from outside, on an otherwise idle machine.

cargo build --release --bin plywood --example mock_engine
python3 benches/tournament/measure.py scaling referee memory clock
"""

import argparse
import json
import os
import statistics
import subprocess
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any

REPEATS = 3


@dataclass
class Run:
    summary: dict[str, Any]
    seconds: float
    peak_mib: float
    report_mib: float


@dataclass
class Bench:
    build: Path
    keep: Path | None

    def run(self, bots: list[str], flags: str, keep: Path | None = None) -> Run:
        """One tournament, with its folder, record and report."""
        with tempfile.TemporaryDirectory() as scratch:
            out = keep or Path(scratch)
            command = [str(self.build / "plywood"), "tournament", "chess", "--json"]
            command += ["--out", str(out), *flags.split(), *(f"--bot={bot}" for bot in bots)]
            started = time.perf_counter()
            with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
                assert process.stdout is not None
                summary = json.load(process.stdout)
                _, _, usage = os.wait4(process.pid, 0)
            seconds = time.perf_counter() - started
            report = (out / "report.html").stat().st_size
            return Run(summary, seconds, usage.ru_maxrss / 2**10, report / 2**20)

    def scaling(self) -> None:
        """Games a second with two at once, against one at a time, timed in turn."""
        for bot in ["engine", f"uci:name=outside,cmd={self.build / 'plywood'} uci"]:
            ratios = []
            for _ in range(REPEATS):
                flags = "--games 100 --nodes 2000 --max-plies 60 --threads"
                one, two = (self.run([bot], f"{flags} {threads}") for threads in (1, 2))
                ratios.append(one.seconds / two.seconds)
            print(f"two games at once, {bot.split(':')[0]}: {spread(ratios, 2)} times as fast")

    def referee(self) -> None:
        """All the time of a move between engines that answer at once, their own included."""
        mock = f"uci:cmd={self.build / 'examples' / 'mock_engine'}"
        costs = []
        for _ in range(REPEATS):
            run = self.run([f"{mock} seed=1", f"{mock} seed=2"], "--games 100 --tc 60 --threads 1")
            costs.append(1000 * run.seconds / (run.summary["games"] * run.summary["mean_plies"]))
        print(f"the referee and a mock engine: {spread(costs, 3)} ms a move")

    def memory(self) -> None:
        """Random games are long and do not compress, and their bots have no hash tables."""
        run = self.run(["random"], "--games 100000 --opening-plies 0", self.keep)
        print(
            f"100,000 games of {run.summary['mean_plies']:.0f} plies in {run.seconds:.0f} s: "
            f"{run.peak_mib:.0f} MiB at the peak, a report of {run.report_mib:.0f} MiB"
        )

    def clock(self) -> None:
        """Games that the engine loses on time, with no margin."""
        run = self.run(["engine"], "--games 1000 --tc 1+0.01 --margin 0")
        forfeits = sum(bot["forfeits"] for bot in run.summary["bots"])
        print(f"forfeits in 1,000 games at 1+0.01: {forfeits}")


def spread(values: list[float], digits: int) -> str:
    low, middle, high = min(values), statistics.median(values), max(values)
    return f"{middle:.{digits}f} ({low:.{digits}f} to {high:.{digits}f})"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("measures", nargs="+", choices=["scaling", "referee", "memory", "clock"])
    parser.add_argument("--build", type=Path, default=Path("target/release"))
    parser.add_argument("--keep", type=Path, help="a new folder for the 100,000 games")
    arguments = parser.parse_args()
    bench = Bench(arguments.build, arguments.keep)
    for measure in arguments.measures:
        getattr(bench, measure)()


if __name__ == "__main__":
    main()
