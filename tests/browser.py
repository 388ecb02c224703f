"""Drives the board in Chromium: browser.py ADDRESS [FOLDER FOR SCREENSHOTS]"""

import json
import re
import shutil
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

from playwright.sync_api import Page, expect, sync_playwright

ADDRESS = sys.argv[1]
MARKUP = "<img src=x onerror=alert(1)>"


def visit(page: Page, **parts: str) -> None:
    page.goto("about:blank")
    page.goto(f"{ADDRESS}#{urlencode(parts)}")
    expect(page.locator("#position")).not_to_be_empty()


def shoot(page: Page, name: str) -> None:
    if len(sys.argv) > 2:
        page.wait_for_timeout(700)
        page.screenshot(path=f"{sys.argv[2]}/{name}.png")


def board(page: Page, **more: object) -> dict[str, Any]:
    query = page.evaluate("import('./session.js').then((session) => session.query())")
    answer: dict[str, Any] = page.request.post(
        f"{ADDRESS}api/board", data=json.dumps(query | more)
    ).json()
    return answer


def spot(square: str) -> str:
    return f'[data-spot="{ord(square[0]) - ord("a") + 8 * (int(square[1]) - 1)}"]'


def click(page: Page, *squares: str) -> None:
    for square in squares:
        page.click(f"{spot(square)}.live")


def make_a_move(page: Page) -> None:
    """Enters a move by the mouse alone, as the server says that one can be entered."""
    expect(page.locator(".spot.live, #choices button").first).to_be_visible()
    plies, entered = len(board(page)["history"]), list[list[int]]()
    while legs := (entry := board(page, entered=entered))["next"]:
        start, end = legs[len(legs) // 2]
        if start != end and not page.locator(f'[data-spot="{start}"].held').count():
            page.click(f'[data-spot="{start}"].live')
        drawn = page.locator("#board > svg").element_handle()
        page.click(f'[data-spot="{end}"].live')
        drawn.wait_for_element_state("hidden")
        entered.append([start, end])
    if len(entry["complete"]) > 1 or not entered:
        page.locator("#choices button").first.click()
    expect(page.locator("#moves button").nth(plies)).to_be_visible()


def every_game_is_played_and_analysed(page: Page) -> None:
    games = [about["game"] for about in page.request.get(f"{ADDRESS}api/games").json()]
    for game in (game for game in games if game != "cube"):
        visit(page, game=game, mode="play", levels="0~1", seed="1")
        for _ in range(2):
            make_a_move(page)
        expect(page.locator(".spot.live, #choices button").first).to_be_visible()
        expect(page.locator("#rules h2").first).to_be_attached()
        page.click("#mode-analyse")
        expect(page.locator("#lines b").first).to_be_visible()
        shoot(page, game)
        expect(page.locator("#error")).to_be_hidden()


def a_whole_game_is_played_reloaded_and_reviewed(page: Page) -> None:
    visit(page, game="chess", mode="play", levels="0~0")
    click(page, "e2")
    expect(page.locator(".target")).to_have_count(2)
    click(page, "e4")
    page.drag_and_drop(f"{spot('e7')}.live", spot("e5"))
    expect(page.locator("#moves button")).to_have_count(2)
    page.reload()
    click(page, "d1", "h5", "a7", "a6")
    expect(page.locator("#moves button")).to_have_count(4)
    page.click("#undo")
    click(page, "b8", "c6", "f1", "c4", "g8", "f6")
    expect(page.locator("#moves button")).to_have_count(6)
    page.click("#hint")
    expect(page.locator("#status")).to_have_text("Hint: Qxf7#")
    page.fill("#typed-move", "Qxf7")
    page.keyboard.press("Enter")
    expect(page.locator("#status")).to_have_text("White wins: checkmate")
    page.click("#review")
    page.locator("#moves .blunder", has_text="Nf6??").click()
    expect(page.locator("#comment")).to_contain_text("Blunder")
    shoot(page, "review")


def a_promotion_is_entered_by_keyboard(page: Page) -> None:
    visit(page, game="chess", position="4k3/P7/8/8/8/8/8/4K3 w - -")
    page.focus("#theme")
    for key in ["Tab", *["ArrowUp"] * 6, "Enter", "ArrowUp", "Enter"]:
        page.keyboard.press(key)
    page.locator("#choices button", has_text="a8=R").press("Enter")
    expect(page.locator("#moves")).to_contain_text("a8=R+")


def a_pasted_record_stays_text_and_survives_other_moves(page: Page) -> None:
    visit(page, game="chess", mode="analyse")
    page.click("#paste summary")
    page.fill("#pasted", f'[White "{MARKUP}"]\n1. e4 e5 {{{MARKUP}}} *')
    page.click("#load")
    expect(page.locator("#names")).to_contain_text(MARKUP)
    page.click("#back")
    click(page, "c7", "c5")
    page.click("#return")
    page.reload()
    page.click("#last")
    expect(page.locator("#comment")).to_have_text(MARKUP)
    expect(page.locator("img")).to_have_count(0)


def what_was_assumed_stays_in_view(page: Page) -> None:
    warnings, no_castling = page.locator("#warnings"), "r3k3/8/8/8/8/8/8/R3K3 w"
    visit(page, game="chess", position=no_castling)
    expect(warnings).to_contain_text("neither side may castle")
    expect(page.locator("#lines b").first).to_be_visible()
    shoot(page, "warning")
    page.click("#new")
    expect(warnings).to_be_hidden()
    page.click("#paste summary")
    page.fill("#pasted", no_castling)
    page.click("#load")
    expect(warnings).to_be_visible()
    click(page, "a1", "b1")
    expect(page.locator("#moves button")).to_have_count(1)
    page.reload()
    expect(warnings).to_contain_text("neither side may castle")


def a_link_opens_in_another_browser(page: Page) -> None:
    visit(page, game="chess", moves="e4~e5")
    assert page.context.browser
    other = page.context.browser.new_page()
    other.goto(page.url.replace("/#", "#"))
    expect(other.locator("#moves button")).to_have_count(2)
    other.close()


def the_first_releases_storage_and_links_open(page: Page) -> None:
    sample = json.loads((Path(__file__).parent / "formats/page-1.json").read_text())
    page.goto(f"{ADDRESS}icon.svg")
    page.evaluate("(stored) => { Object.assign(localStorage, stored); }", sample["storage"])
    page.goto(ADDRESS)
    expect(page.locator("#moves button")).to_have_text(["e4", "e5", "Nf3"])
    expect(page.locator("#names")).to_contain_text("Ada")
    expect(page.locator("#comment")).to_have_text("develops")
    page.goto("about:blank")
    page.goto(ADDRESS + sample["link"])
    expect(page.locator("#position")).to_have_text("wb1/3/4/3/3 w 5 5")


def a_cube_is_solved_as_it_turns(page: Page) -> None:
    # For each direction in which tiles face on the screen, how many colours they have.
    colours = """() => [...Map.groupBy(
        [...document.querySelectorAll(".side")].filter((side) => side.style.getPropertyValue("--colour")),
        (side) => {
            const [block, own] = [side.parentNode, side].map((part) => new DOMMatrix(getComputedStyle(part).transform));
            const { m31, m32, m33 } = block.multiply(own);
            return `${[m31, m32, m33].map(Math.round)}`;
        }).values()].map((sides) => new Set(sides.map((side) => side.style.getPropertyValue("--colour"))).size)"""
    visit(page, game="cube", position="R U F' D2 L B R' U2 F")
    for method, first in [("fast", "Solution"), ("beginner", "cross")]:
        page.select_option("#method", method)
        expect(page.locator("#part")).to_contain_text(re.compile(first, re.IGNORECASE))
        assert max(page.evaluate(colours)) > 1
        page.click("#twist-forward")
        shoot(page, f"cube-{method}")
        page.click("#twist-last")
        expect(page.locator("#part")).to_have_text("Solved")
        assert page.evaluate(colours) == [1] * 6


def boards_are_painted_and_checked(page: Page) -> None:
    for game, brush, point, fault in [
        ("cube", "red", 0, "red|R"),
        ("sinpin", "door", 0, "second door"),
    ]:
        visit(page, game=game, mode="edit")
        page.locator("#brushes button", has_text=brush).click()
        page.click(f'[data-spot="{point}"]')
        expect(page.locator("#fault.bad")).to_contain_text(re.compile(fault))
        expect(page.locator("#use")).to_be_disabled()
        shoot(page, f"{game}-paint")
    page.locator("#brushes button", has_text="web").click()
    page.click('[data-spot="0"]')
    page.click("#use")
    expect(page.locator("#position")).to_contain_text(" W....")


def a_phone_needs_no_scrolling_sideways(page: Page) -> None:
    page.set_viewport_size({"width": 360, "height": 740})
    page.emulate_media(color_scheme="dark")
    visit(page, game="chess", moves="d4~Nf6")
    expect(page.locator("#lines b").first).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    shoot(page, "phone")


CHECKS: list[Callable[[Page], None]] = [
    every_game_is_played_and_analysed,
    a_whole_game_is_played_reloaded_and_reviewed,
    a_promotion_is_entered_by_keyboard,
    a_pasted_record_stays_text_and_survives_other_moves,
    what_was_assumed_stays_in_view,
    a_link_opens_in_another_browser,
    the_first_releases_storage_and_links_open,
    a_cube_is_solved_as_it_turns,
    boards_are_painted_and_checked,
    a_phone_needs_no_scrolling_sideways,
]


def main() -> None:
    expect.set_options(timeout=60_000)
    faults: list[object] = []
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        for check in CHECKS:
            page = browser.new_page(viewport={"width": 1200, "height": 760})
            page.on("pageerror", lambda error: faults.append(error))
            page.on(
                "request",
                lambda sent: None if sent.url.startswith(ADDRESS) else faults.append(sent),
            )
            check(page)
            page.close()
            assert not faults, faults


if __name__ == "__main__":
    main()
