"""Measures chess nodes a second in Chromium, beside the native build on one thread.

python3 -m benches.page target/dist/page target/release/plywood
"""

import json
import shutil
import statistics
import subprocess
import sys
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.browser.files import HOST

POSITIONS = [
    "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1",
    "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1",
    "8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 0 1",
]
NODES, ROUNDS = 1_000_000, 5
ASK = """async (query) => (await import("./server/ask.js")).ask("analyze", query)"""


def main() -> None:
    folder, program = sys.argv[1:]
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        page.add_init_script("""localStorage["plywood liking"] = '{"hasEngine": false}'""")
        page.goto(HOST.serve(Path(folder)))

        def in_page(position: str) -> dict[str, float]:
            return dict(page.evaluate(ASK, {"game": "chess", "position": position, "nodes": NODES}))

        def natively(position: str) -> dict[str, float]:
            flags = ["--fen", position, f"--nodes={NODES}", "--threads=1", "--hash=16", "--json"]
            return dict(json.loads(subprocess.check_output([program, "analyze", "chess", *flags])))

        in_page(POSITIONS[0])
        rates = []
        for _ in range(ROUNDS):
            sides = [[search(position) for position in POSITIONS] for search in (in_page, natively)]
            totals = [
                [sum(it[key] for it in side) for key in ("nodes", "seconds")] for side in sides
            ]
            rates.append([nodes / seconds for nodes, seconds in totals])
    ratios = sorted(in_page / native for in_page, native in rates)
    spread = f"{statistics.median(ratios):.2f}x ({ratios[0]:.2f} to {ratios[-1]:.2f})"
    print(
        f"{spread}, {statistics.median(rate[0] for rate in rates):,.0f} nodes a second in the page"
    )


if __name__ == "__main__":
    main()
