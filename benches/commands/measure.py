"""Measures sinpin, the levels, the server, lookups and reading PGN, on an otherwise idle machine.

cargo build --release
python3 benches/commands/measure.py sinpin levels serve lookup pgn
"""

import http.client
import json
import os
import re
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

PLYWOOD = os.environ.get("PLYWOOD", "target/release/plywood")


def plywood(*arguments: str) -> dict[str, Any]:
    last: dict[str, Any] = json.loads(
        subprocess.check_output([PLYWOOD, *arguments, "--json"]).splitlines()[-1]
    )
    return last


def match(game: str, bots: list[str], games: int, *flags: str) -> float:
    """The first bot's points."""
    seats = [f"--bot={bot}" for bot in bots]
    first = plywood("tournament", game, *seats, f"--games={games}", "--threads=1", *flags)["bots"][
        0
    ]
    return float(first["wins"] + first["draws"] / 2)


def seconds(*command: str) -> float:
    started = time.perf_counter()
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    return time.perf_counter() - started


def sinpin() -> None:
    levels = ["cellar", "mine", "abyss", "1", "2"]
    for rival in ["random", "engine:option.style=runner,depth=3"]:
        points = [
            match("sinpin", ["engine:time=50ms", rival], 12, f"--rule=level={level}")
            for level in levels
        ]
        print(f"sinpin against {rival}: {sum(points)} of {12 * len(levels)}; by level {points}")


def levels() -> None:
    game = os.environ.get("GAME", "chess")
    for level in range(2, 11):
        bots = [f"engine:option.level={number}" for number in (level, level - 1)]
        count = {9: 20, 10: 10}.get(level, 40)
        points = match(game, bots, count, "--time=250ms", "--resign=score=1500,moves=4")
        print(f"{game}, level {level} against {level - 1}: {points} of {count}", flush=True)


def serve() -> None:
    server = subprocess.Popen([PLYWOOD, "serve", "--port=0", "--json"], stdout=subprocess.PIPE)
    assert server.stdout
    host = json.loads(server.stdout.readline())["url"].split("/")[2]

    def post(route: str, **query: object) -> tuple[http.client.HTTPResponse, float]:
        """The open response, and the milliseconds until its first line."""
        connection, started = http.client.HTTPConnection(host), time.perf_counter()
        body = json.dumps({"game": "chess", "moves": ["e4", "c5"]} | query)
        connection.request("POST", f"/api/{route}", body, {"Connection": "close"})
        response = connection.getresponse()
        assert response.status == 200 and b'"error"' not in response.readline()
        return response, 1000 * (time.perf_counter() - started)

    def client(_: int) -> None:
        for route in ["board", "analyze", "board", "move"]:
            post(route, time=0.2)[0].read()

    def resident_mib() -> int:
        status = Path(f"/proc/{server.pid}/status").read_text()
        return int(re.findall(r"VmRSS:\s*(\d+)", status)[0]) // 1024

    try:
        games = subprocess.check_output([PLYWOOD, "games", "--json"]).splitlines()
        for game in (json.loads(line)["game"] for line in games):
            moves = ["31"] if game == "backgammon" else ["R", "U"] if game == "cube" else []
            times = [post("analyze", game=game, moves=moves, lines=3, time=5)[1] for _ in range(5)]
            print(
                f"first lines, {game}: median {statistics.median(times):.0f} ms, most {max(times):.0f}"
            )
        time.sleep(1)
        search, _ = post("analyze", time=20)
        times = [post("board")[1] for _ in range(200)]
        print(
            f"the board beside a search: median {statistics.median(times):.1f} ms, most {max(times):.1f}"
        )
        search.close()
        with ThreadPoolExecutor(50) as clients:
            sizes = [(list(clients.map(client, range(50))), resident_mib())[1] for _ in range(12)]
        print(f"MiB after each round of 50 clients: {sizes}")
    finally:
        server.kill()


def lookup() -> None:
    """Needs the tables. Each run starts with them out of the page cache."""
    for game, position in [
        ("halatafl", []),
        ("mills", ["--fen=1w1/1bw/bwb/1b1bwb/wbw/wbw/1w1 b 0 0"]),
    ]:
        listed = subprocess.check_output([PLYWOOD, "tables", "list", game, "--json"]).splitlines()
        for command in ["analyze", "solve"]:
            times = []
            for _ in range(9):
                for path in (Path(json.loads(line)["path"]) for line in listed):
                    if path.exists():
                        with path.open("rb") as table:
                            os.posix_fadvise(table.fileno(), 0, 0, os.POSIX_FADV_DONTNEED)
                times.append(1000 * seconds(PLYWOOD, command, game, *position))
            print(f"{command} {game}, the whole process: {statistics.median(times):.1f} ms")


def pgn() -> None:
    sample = Path("../shared/data/pgn/match-1997.pgn").read_bytes() + b"\n\n"
    with tempfile.NamedTemporaryFile(suffix=".pgn") as file:
        check = [PLYWOOD, "annotate", "chess", file.name, "--check"]
        for mib in [16, 1024]:
            while file.tell() < mib << 20:
                file.write(sample)
            file.flush()
            if mib == 16:
                ratios = [
                    seconds("pgn-extract", "-s", "-r", file.name) / seconds(*check)
                    for _ in range(5)
                ]
                print(
                    f"against pgn-extract -r: {statistics.median(ratios):.2f}x ({min(ratios):.2f} to {max(ratios):.2f})"
                )
            used = subprocess.run(
                ["time", "-f", "%M KiB, %U s", *check], capture_output=True, text=True, check=True
            )
            print(f"{mib} MiB: {used.stdout.strip()}; {used.stderr.strip()}", flush=True)


if __name__ == "__main__":
    measurements: list[Callable[[], None]] = [sinpin, levels, serve, lookup, pgn]
    for name in sys.argv[1:]:
        {measure.__name__: measure for measure in measurements}[name]()
