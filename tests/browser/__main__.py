"""Drives the board in Chromium, at a desk's width with a mouse and at a phone's with a finger."""

import argparse
import shutil
import sys
import traceback
from pathlib import Path
from urllib.parse import urljoin

from playwright.sync_api import Browser, Error, Route, expect, sync_playwright

from . import analysis, coach, files, hand, keeping, newcomer, server, truth
from .visitor import CHECKS, Check, Screen, Visitor

TOPICS = [analysis, coach, files, hand, keeping, newcomer, server, truth]
PAGE = Path(__file__).parents[2] / "src/cli/serve/page"
# A search would take a core from the browser, so only the checks that need one switch it on.
ENGINE_OFF = """if (location.protocol === "http:") localStorage["plywood liking"] ??= '{"hasEngine": false}'"""


def run(browser: Browser, check: Check, screen: Screen, given: argparse.Namespace) -> bool:
    def from_disk(route: Route) -> None:
        route.fulfill(path=PAGE / (route.request.url.removeprefix(given.address) or "index.html"))

    context = browser.new_context(
        viewport={"width": screen.width, "height": screen.height},
        has_touch=screen.has_touch,
        is_mobile=screen.has_touch,
        reduced_motion="reduce",
    )
    context.set_default_timeout(1000 * given.patience)
    context.add_init_script(ENGINE_OFF)
    if given.from_disk:
        context.route(lambda url: "/api/" not in url, from_disk)
    faults: list[object] = []
    context.on("weberror", lambda error: faults.append(error.error))
    own = (urljoin(given.address, "/"), "blob:")
    context.on("request", lambda sent: None if sent.url.startswith(own) else faults.append(sent))
    visitor = Visitor(context.new_page(), given.address, given.program, screen.has_touch)
    try:
        check(visitor)
        assert not faults, faults
        return True
    except (AssertionError, Error):
        print(f"FAILED on a {screen.name}: {check.__name__}\n{traceback.format_exc()}{faults}")
        if given.shots:
            visitor.page.screenshot(path=given.shots / f"{check.__name__}-{screen.name}.png")
        return False
    finally:
        context.close()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "address", help="as `plywood serve` prints it, or the folder of the built page"
    )
    parser.add_argument("program", help="the `plywood` that is to read what the page saves")
    parser.add_argument("only", nargs="?", default="", help="a part of the checks' names")
    parser.add_argument("--from-disk", action="store_true", help="take the page from the tree")
    parser.add_argument("--shots", type=Path, help="a folder for screenshots of failures")
    parser.add_argument("--patience", type=int, default=60, help="seconds to wait for anything")
    given = parser.parse_args()
    expect.set_options(timeout=1000 * given.patience)
    host = "server" if given.address.startswith("http") else "files"
    if host == "files":
        given.address = files.HOST.serve(Path(given.address))
    chosen = [
        (check, screen)
        for check, screen, only in CHECKS
        if given.only in f"{check.__module__}.{check.__name__}" and only in (None, host)
    ]
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        passed = sum(run(browser, check, screen, given) for check, screen in chosen)
    print(f"{passed} of {len(chosen)} checks passed")
    sys.exit(not chosen or passed < len(chosen))


if __name__ == "__main__":
    main()
