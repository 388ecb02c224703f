"""A person at the page: what they can do with a mouse, a finger and the keys, and what they see."""

import json
import re
import subprocess
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Literal, NamedTuple
from urllib.parse import urlencode

from playwright.sync_api import Locator, Page, expect


class Screen(NamedTuple):
    name: str
    width: int
    height: int
    has_touch: bool


DESK, PHONE = Screen("desk", 1400, 800, False), Screen("phone", 360, 640, True)

Check = Callable[["Visitor"], None]
Host = Literal["server", "files"]
CHECKS: list[tuple[Check, Screen, Host | None]] = []


def on(*screens: Screen, only: Host | None = None) -> Callable[[Check], None]:
    """Has a check run on each of these screens, in a browser that has stored nothing."""
    return lambda check: CHECKS.extend((check, screen, only) for screen in screens)


@dataclass
class Visitor:
    page: Page
    address: str
    program: str
    has_touch: bool

    def __getitem__(self, selector: str) -> Locator:
        return self.page.locator(selector)

    def another_tab(self, link: str = "") -> "Visitor":
        other = replace(self, page=self.page.context.new_page())
        other.page.goto(link or self.address)
        other.wait()
        return other

    def visit(self, **parts: str) -> None:
        self.follow(f"{self.address}#{urlencode(parts)}")

    def follow(self, link: str) -> None:
        """Within the open page, if there is one, as when a link is pasted over its address."""
        self.page.goto(link)
        self.page.wait_for_function("() => history.state")
        self.wait()

    def forget(self) -> None:
        """As if in another browser."""
        self.page.goto(f"{self.address}icon.svg")
        self.page.evaluate("localStorage.clear()")

    def reload(self) -> None:
        self.page.reload()
        self.wait()

    def wait(self) -> None:
        """Until the board is that of the present position."""
        expect(self["#work[aria-busy=false]"]).to_be_visible()

    def button(self, name: str) -> Locator:
        """The open dialog's, if there is one by the time that it is used."""
        scope = self["dialog, body:not(:has(dialog)) #page"]
        return scope.get_by_role("button", name=name, exact=True).first

    def press(self, name: str) -> None:
        """A button, which on a phone may be in the menu."""
        if self.has_touch and not self["dialog"].count() and not self.button(name).is_visible():
            self.button("Menu").tap()
            expect(self["dialog"]).to_be_visible()
        if self.has_touch:
            self.button(name).tap()
        else:
            self.button(name).click()
        if name == "Close":
            expect(self["dialog"]).to_have_count(0)

    def keys(self, *keys: str) -> None:
        for key in keys:
            self.page.keyboard.press(key)

    def middle(self, point: str | int) -> tuple[float, float]:
        """Of a point, by its name or by its place among the points."""
        kind = "name" if isinstance(point, str) else "spot"
        box = self[f'#board [data-{kind}="{point}"]'].first.bounding_box()
        assert box
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def pick(self, *points: str | int) -> None:
        for point in points:
            self.wait()
            if self.has_touch:
                self.page.touchscreen.tap(*self.middle(point))
            else:
                self.page.mouse.click(*self.middle(point))

    def drag(self, start: str | int, end: str | int) -> None:
        self.wait()
        self.stroke(self.middle(start), self.middle(end))

    def stroke(self, start: tuple[float, float], end: tuple[float, float]) -> None:
        if not self.has_touch:
            self.page.mouse.move(*start)
            self.page.mouse.down()
            self.page.mouse.move(*end, steps=4)
            self.page.mouse.up()
            return
        finger = self.page.context.new_cdp_session(self.page)
        for step in range(7):
            x, y = (one + (other - one) * step / 6 for one, other in zip(start, end, strict=True))
            kind = "touchMove" if step else "touchStart"
            finger.send(
                "Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]}
            )
        finger.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    def paste(self, text: str) -> None:
        self.press("Open")
        self["#pasted"].fill(text)
        self.press("Open")

    def open(self, text: str) -> None:
        self.paste(text)
        expect(self["dialog"]).to_have_count(0)
        self.wait()

    def save(self) -> Path:
        """The file lasts as long as the check."""
        with self.page.expect_download() as download:
            self.press("Save")
        return download.value.path()

    def command(self, *words: str | Path) -> str:
        done = subprocess.run([self.program, *words], capture_output=True, text=True, check=False)
        assert done.returncode == 0, done.stderr
        return done.stdout

    def shelf(self) -> Locator:
        self.press("Shelf")
        return self["dialog .work"]

    def sees_whole(self, *selectors: str) -> None:
        """Without any scrolling."""
        for selector in selectors:
            expect(self[selector]).to_be_in_viewport(ratio=0.99)
        assert self.page.evaluate("document.documentElement.scrollWidth <= innerWidth")

    def shared(self, what: str) -> str:
        """The link, the position or the record, as the page hands them out."""
        self.wait()
        self.press("Share")
        expect(self[f"#{what}"]).to_have_value(re.compile("."))
        text = self[f"#{what}"].input_value()
        self.press("Close")
        return text

    def sees_moves(self, *moves: str) -> None:
        """Those of the game itself, without its variations."""
        expect(self["#moves .turn .ply > span"]).to_have_text(list(moves))

    def switch_engine_on(self) -> None:
        self.page.get_by_role("switch", name="Engine").check()

    def ask(self, route: str, **query: object) -> Any:  # noqa: ANN401
        return self.page.request.post(f"{self.address}api/{route}", data=json.dumps(query)).json()
