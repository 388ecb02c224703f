"""The page without a server: what it fetches, and what it does without a network."""

import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

from playwright.sync_api import expect

from .visitor import DESK, PHONE, Visitor, on


class Host:
    """A plain host of files, which packs nothing, and counts what it sends."""

    def __init__(self) -> None:
        self.sent: list[tuple[str, int]] = []
        self.is_reachable = True

    def serve(self, folder: Path) -> str:
        """Below a path, as most hosts have it."""
        server = ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=folder.parent))
        threading.Thread(target=server.serve_forever, daemon=True).start()
        return f"http://127.0.0.1:{server.server_port}/{folder.name}/"

    def reset(self) -> None:
        self.sent, self.is_reachable = [], True


HOST = Host()


class Handler(SimpleHTTPRequestHandler):
    def do_GET(self) -> None:
        if HOST.is_reachable:
            super().do_GET()

    def send_header(self, keyword: str, value: str) -> None:
        if keyword == "Content-Length":
            HOST.sent.append((self.path, int(value)))
        super().send_header(keyword, value)

    def log_message(self, format: str, *args: Any) -> None:  # noqa: ANN401
        pass


def play_mills(visitor: Visitor, point: str, plies: int) -> None:
    visitor.pick(point)
    expect(visitor["#moves .turn .ply > span"]).to_have_count(plies)


def begin_mills(visitor: Visitor) -> None:
    HOST.reset()
    visitor.page.goto(visitor.address)
    visitor["#welcome .cover"].filter(has_text="morris").click()
    play_mills(visitor, "a1", 2)


@on(DESK, only="files")
def mills_fetches_under_two_megabytes_and_no_other_game(visitor: Visitor) -> None:
    begin_mills(visitor)
    total = sum(size for _, size in HOST.sent)
    print(f"{total:,} bytes were fetched up to the bot's first move of mills")
    assert total < 2_000_000
    assert all(
        "mills" in path for path, _ in HOST.sent if path.count("/") > 3 and "engines" in path
    )


@on(DESK, PHONE, only="files")
def an_opened_game_goes_on_without_a_network_and_another_waits_for_it(visitor: Visitor) -> None:
    begin_mills(visitor)
    HOST.is_reachable = False
    try:
        visitor.reload()
        free = "g7" if "g7" not in visitor["#moves"].inner_text() else "a7"
        play_mills(visitor, free, 4)
        visitor.page.goto(f"{visitor.address}#game=chess")
        expect(visitor.page.get_by_text("could not be fetched")).to_be_visible()
    finally:
        HOST.is_reachable = True
    expect(visitor['#board [data-name="h8"]']).to_be_visible()
